import type { Command } from 'commander';

export function shippedCommand(_program: Command): void {}
