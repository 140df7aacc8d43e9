import type { Command } from 'commander';

export function upgradeCommand(_program: Command): void {}
