// Preloaded into the command. It counts the start and the end of each step that touches the world, and kills its own
// process group at step KILL_AT. With no KILL_AT it prints how many steps there were.
const childProcess = require('node:child_process');
const fs = require('node:fs');
const http = require('node:http');

let steps = 0;
function step() {
  if (++steps === Number(process.env.KILL_AT)) process.kill(-process.pid, 'SIGKILL');
}

function count(owner, names) {
  for (const name of names) {
    const real = owner[name];
    owner[name] = (...args) => {
      step();
      const callback = args.at(-1);
      if (typeof callback === 'function') {
        args[args.length - 1] = (...results) => {
          step();
          return callback(...results);
        };
      }
      const result = real.apply(owner, args);
      if (result instanceof Promise) return result.finally(step);
      if (result instanceof childProcess.ChildProcess) result.once('spawn', step).once('exit', step);
      return result;
    };
  }
}

count(fs, ['mkdir', 'rmdir', 'open', 'write', 'fsync', 'rename', 'writeFileSync']);
count(fs.promises, ['mkdir', 'rename', 'rm', 'writeFile']);
count(childProcess, ['spawn']);
count(http, ['request']);
count(globalThis, ['fetch']);
require('node:module').syncBuiltinESMExports();
process.on('exit', () => fs.writeSync(2, `${steps} steps\n`));
