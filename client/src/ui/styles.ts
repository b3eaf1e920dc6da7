// Dark with a light edge, so that it reads on any page. An important :host rule beats all of the page's.
export const STYLES = `
:host { all: initial !important; display: contents !important; direction: ltr !important }
:host::before, :host::after { display: none !important }
@media print { :host { display: none !important } }
* { box-sizing: border-box }
[hidden] { display: none !important }
::backdrop { background: none }
dialog, .layer {
  position: fixed; inset: 0; width: auto; height: auto; max-width: none; max-height: none; margin: 0; padding: 0;
  border: 0; outline: 0; background: none; overflow: clip; pointer-events: none;
  color: #f4f4f5; color-scheme: dark; font: 13px/16px system-ui, sans-serif; -webkit-user-select: none; user-select: none;
}
.layer > * { position: absolute }
.pill, .note, .label { background: #1c1d21; box-shadow: 0 0 0 1px #ffffff4d, 0 2px 8px #0004 }
.pill, .note { display: flex; align-items: center; padding: 2px; pointer-events: auto; touch-action: none; z-index: 1 }
.pill { width: max-content; border-radius: 99px; cursor: grab; white-space: nowrap; -webkit-tap-highlight-color: transparent }
.state { display: flex; align-items: center; gap: 6px; padding: 0 5px 0 9px }
.state::before { content: ""; width: 8px; height: 8px; border-radius: 50%; background: #34d399 }
.waiting .state::before, .retrying .state::before { background: none; box-shadow: inset 0 0 0 2px #a1a1aa }
.picking .state::before { background: #60a5fa }
.paused { background: #fbbf24; color: #1c1d21 }
.paused .state::before { background: #1c1d21 }
.connected:not(.mocking) .state span { position: absolute; clip-path: inset(50%); width: 1px; overflow: hidden }
button {
  display: grid; place-items: center; flex: none; width: 26px; height: 26px; padding: 0;
  border: 0; border-radius: 50%; background: none; color: inherit; cursor: pointer;
}
@media (hover) { button:hover { background: #8885 } }
@media (pointer: coarse) { button { width: 36px; height: 36px } .state { padding-left: 13px } }
button[aria-pressed=true] { background: #2563eb; color: #fff }
button[aria-disabled=true] { opacity: .4; cursor: default }
button:focus { outline: 2px solid currentColor; outline-offset: -2px }
svg { pointer-events: none; width: 16px; height: 16px; fill: none; stroke: currentColor; stroke-width: 1.7; stroke-linecap: round; stroke-linejoin: round }
.mark, .highlight { border-radius: 3px; box-shadow: 0 0 0 2px #3b82f6, 0 0 0 3px #fffc }
.mark { box-shadow: 0 0 0 2px #10b981, 0 0 0 5px #10b98155 }
.highlight { background: #3b82f62e }
.shield { pointer-events: auto }
.layer.aside > * { pointer-events: none }
.label { max-width: min(320px, 90%); padding: 3px 7px; border-radius: 5px; font-size: 12px; white-space: nowrap; overflow: hidden; text-overflow: ellipsis }
.note { width: min(320px, 100% - 16px); padding: 4px 4px 4px 10px; border-radius: 10px }
.note:focus-within { box-shadow: 0 0 0 2px #60a5fa, 0 2px 8px #0004 }
.note button { background: #2563eb }
input { flex: 1; min-width: 0; padding: 4px 4px 4px 0; border: 0; outline: 0; background: none; color: inherit; font: inherit; -webkit-user-select: text; user-select: text }
input::placeholder { color: #b4b4bc }
@media (pointer: coarse) { input { font-size: 16px } }
`;
