import type { Command } from 'commander';

export function siteCommand(_program: Command): void {}
