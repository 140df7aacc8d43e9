const VARIABLE = /^[A-Z][A-Z\d]*(_+[A-Z\d]+)*$/;

/** These belong to the system or the language's runtime, and a program that stops reading one has lost no setting. */
const OF_THE_SYSTEM = [
  /^(HOME\w*|PATH(EXT)?|PWD|USER(NAME|PROFILE)?|LOGNAME|SHELL|TERM(_PROGRAM\w*)?|COLORTERM|COLUMNS|LINES|(WAYLAND_)?DISPLAY|CI)$/,
  /^(TMP(DIR)?|TEMP|LANG(UAGE)?|LC_[A-Z]+|TZ|HOSTNAME|(LOCAL)?APPDATA|XDG_\w+|SYSTEMROOT|WINDIR|COMSPEC)$/,
  /^(GO(PATH|ROOT|OS|ARCH|MAXPROCS|DEBUG)|NODE_(ENV|OPTIONS|PATH)|PYTHON[A-Z]+|PYTEST_\w+|JEST_\w+|VITEST|CARGO_\w+|OUT_DIR)$/,
  // These tell a framework where the program's own code is.
  /^(DJANGO_SETTINGS_MODULE|FLASK_APP|BUNDLE_GEMFILE)$/,
];

/** Whether a variable of the environment can be a setting of the program that reads it. */
export function isOwnVariable(name: string): boolean {
  return name.length > 1 && VARIABLE.test(name) && !OF_THE_SYSTEM.some((names) => names.test(name));
}
