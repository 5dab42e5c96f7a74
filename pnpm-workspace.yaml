packages:
  - .
  - plugin-sdk
  - kernel
  - plugins/*
  - examples/plugins

# Also keeps pnpm from re-entering the root package's `prepare`.
ignoreScripts: true

# The version is pinned in package.json.
updateNotifier: false
