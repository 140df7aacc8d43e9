import type { Command } from 'commander';

export function guideCommand(_program: Command): void {}
