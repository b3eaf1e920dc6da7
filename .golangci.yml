version: "2"
linters:
  default: standard
  enable:
    [bodyclose, depguard, errorlint, exhaustive, gocritic, misspell, nilerr, revive, unconvert, unparam, usestdlibvars]
  settings:
    depguard:
      rules:
        sdk:
          files: ["**/cmd/**", "**/internal/**", "!**/internal/mcp/**", "!**/internal/rig/**"]
          deny:
            - pkg: github.com/modelcontextprotocol/go-sdk
              desc: only internal/mcp speaks MCP
    exhaustive:
      # A switch or map marked //exhaustive:enforce must name every value of its enum.
      check: [switch, map]
      explicit-exhaustive-switch: true
      explicit-exhaustive-map: true
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
