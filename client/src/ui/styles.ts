import { MARGIN } from "./elements";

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
.dock { left: 0; top: 0; transform-origin: 0 0; container-type: size; z-index: 1; --button: 24px; --height: calc(var(--button) + 6px) }
.dock > * { position: absolute; left: calc(${MARGIN}px + (100% - ${2 * MARGIN}px) * var(--x)); translate: calc(-100% * var(--x)) }
.pill, .note, .label, .caption, .panel { background: #1c1d21; box-shadow: 0 0 0 1px #ffffff4d, 0 2px 8px #0004 }
.pill, .note { display: flex; align-items: center; pointer-events: auto; touch-action: none; z-index: 1 }
.pill, .panel { --above: calc(${MARGIN}px + (100cqh - ${2 * MARGIN}px - var(--height)) * var(--y)); --below: calc(100cqh - var(--above) - var(--height)) }
.pill { top: var(--above); padding: 3px; border-radius: 99px; cursor: grab; -webkit-tap-highlight-color: transparent }
.dot { flex: none; width: 8px; height: 8px; margin: 0 4px 0 8px; border-radius: 50%; background: #34d399 }
.waiting .dot, .retrying .dot { background: none; box-shadow: inset 0 0 0 2px #a1a1aa }
.picking .dot { background: #60a5fa }
.paused, .paused .state { background: #fbbf24; color: #1c1d21 }
.paused .dot { background: #1c1d21 }
.captions {
  position: absolute; right: calc(100% + 6px); display: flex; gap: 6px; pointer-events: none;
  width: max-content; max-width: calc((100cqw - 100% - ${2 * MARGIN}px) * max(var(--x), 1 - var(--x)) - 6px);
}
.left .captions { right: auto; left: calc(100% + 6px) }
.caption { padding: 5px 10px; border-radius: 13px; white-space: nowrap; overflow: hidden; text-overflow: ellipsis }
.activity { color: #a7f3d0 }
.pill:not(.connected) .activity { display: none }
.connected:not(.mocking) .state { position: absolute; clip-path: inset(50%); width: 1px; padding: 0 }
.panel {
  bottom: calc(var(--below) + var(--height) + 8px); display: flex; flex-direction: column; border-radius: 12px; pointer-events: auto;
  width: min(320px, 100% - ${2 * MARGIN}px); max-height: min(420px, max(var(--above), var(--below)) - ${2 * MARGIN}px);
}
.top .panel { bottom: auto; top: calc(var(--above) + var(--height) + 8px) }
.notes { overflow: auto; overscroll-behavior: contain; padding: 4px 0 }
.row { display: flex; align-items: center; gap: 10px; padding: 7px 8px 7px 12px }
.row > :nth-last-child(2) { flex: 1; min-width: 0 }
p { margin: 0; overflow-wrap: anywhere }
.faint { color: #b4b4bc; font-size: 12px }
.faint.sent { color: #6ee7b7 }
.empty { padding: 8px 12px }
.history { padding: 10px 12px; border-top: 1px solid #ffffff24 }
.history button { width: auto; padding: 0 11px; border-radius: 99px; background: #ffffff24; font: inherit }
.pin, [data-count]::after, .mark::after {
  flex: none; min-width: 20px; padding: 0 4px; border-radius: 10px; box-sizing: border-box;
  background: #2563eb; color: #fff; font: 600 11px/20px system-ui, sans-serif; text-align: center;
}
.layer > .pin { left: 0; top: 0; box-shadow: 0 0 0 1.5px #fff, 0 1px 4px 1px #0006 }
.pin.sent { background: #047857 }
[data-count]::after { content: attr(data-count); position: absolute; top: -7px; right: -3px; min-width: 15px; font-size: 10px; line-height: 15px }
.mark::after { content: attr(data-step); position: absolute; right: -9px; top: -11px; min-width: 18px; line-height: 18px; border-radius: 5px; background: #047857 }
[data-count=""]::after, [data-step=""]::after { content: none }
button {
  position: relative; display: grid; place-items: center; flex: none; width: var(--button, 26px); height: var(--button, 26px); padding: 0;
  border: 0; border-radius: 50%; background: none; color: inherit; cursor: pointer;
}
@media (hover) { button:hover { background: #8885 } }
@media (pointer: coarse) { .layer, .dock { --button: 36px } .dot { margin-left: 11px } }
button[aria-pressed=true] { background: #2563eb; color: #fff }
button[aria-expanded=true] { background: #8886 }
button[aria-disabled=true] { opacity: .4; cursor: default }
button:focus { outline: 2px solid currentColor; outline-offset: -2px }
svg { pointer-events: none; width: 16px; height: 16px; fill: none; stroke: currentColor; stroke-width: 1.7; stroke-linecap: round; stroke-linejoin: round }
.mark, .highlight { border-radius: 3px; box-shadow: 0 0 0 2px #3b82f6, 0 0 0 3px #fffc }
.mark { box-shadow: 0 0 0 2px #10b981, 0 0 0 5px #10b98155 }
.highlight { background: #3b82f62e }
.shield { pointer-events: auto }
.layer.aside * { pointer-events: none }
.label { max-width: min(320px, 90%); padding: 3px 7px; border-radius: 5px; font-size: 12px; white-space: nowrap; overflow: hidden; text-overflow: ellipsis }
.note { width: min(320px, 100% - 16px); padding: 4px 4px 4px 10px; border-radius: 10px }
.note:focus-within { box-shadow: 0 0 0 2px #60a5fa, 0 2px 8px #0004 }
.note button { background: #2563eb }
input { flex: 1; min-width: 0; padding: 4px 4px 4px 0; border: 0; outline: 0; background: none; color: inherit; font: inherit; -webkit-user-select: text; user-select: text }
input::placeholder { color: #b4b4bc }
@media (pointer: coarse) { input { font-size: 16px } }
`;
