version: "2"
linters:
  default: standard
  enable: [bodyclose, errorlint, exhaustive, gocritic, misspell, nilerr, revive, unconvert, unparam, usestdlibvars]
  settings:
    exhaustive:
      # A switch or map marked //exhaustive:enforce must name every value of its enum.
      check: [switch, map]
      explicit-exhaustive-switch: true
      explicit-exhaustive-map: true
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
