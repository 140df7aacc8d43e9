import type { Command } from 'commander';

export function serveCommand(_program: Command): void {}
