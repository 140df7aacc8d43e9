import type { Command } from 'commander';

export function whenCommand(_program: Command): void {}
