/** The look of the controls on nodes. */
export const STYLE = `
.surface-setting { margin: 0 0 4px; padding: 4px; background: #2b2b2e; color: #eee; font: 11px system-ui, sans-serif; cursor: default; user-select: none }
.surface-setting:first-child { margin-top: 8px }
.surface-setting:last-child { margin-bottom: 0; border-radius: 0 0 8px 8px }
.surface-setting summary { padding: 2px; font-size: 12px; cursor: pointer }
.surface-setting > :not(summary) { margin-top: 4px }
.surface-setting .row, .surface-setting label { display: flex; gap: 4px; align-items: center }
.surface-setting .row > * { flex: 1 1 0; min-width: 0 }
.surface-setting span { flex: none; min-width: 17px; color: #b4b4b8; text-align: right }
.surface-setting :is(input, select, button) {
    box-sizing: border-box; width: 100%; min-width: 0; height: 20px; margin: 0; padding: 0 3px;
    border: 1px solid #4a4a50; border-radius: 3px; background: #19191b; color: inherit; font: inherit; appearance: textfield }
.surface-setting :is(select, button) { background: #45454b; text-align: center; cursor: pointer }
.surface-setting :is(select, button):hover { background: #337ab7 }
.surface-setting input::-webkit-inner-spin-button { display: none }
.surface-setting [role="alert"] { padding: 4px; border-radius: 3px; background: #7a2323; overflow-wrap: anywhere; user-select: text }
.surface-setting pre { max-height: 120px; margin: 4px 0 0; overflow: auto; font: 10px monospace; scrollbar-width: thin; user-select: text }

.surface-setting svg { display: block; overflow: hidden; border-radius: 3px; outline: none; background: #19191b; fill: none; cursor: crosshair; touch-action: none }
.surface-setting .grid { stroke: #3a3a3f }
.surface-setting .area { fill: #5cb8ff22 }
.surface-setting .line { stroke: #5cb8ff; stroke-width: 2 }
.surface-setting .arm { stroke: #ffc857 }
.surface-setting :is(circle, rect) { fill: #fff; stroke: transparent; stroke-width: 7; cursor: grab }
.surface-setting :is(circle.selected, rect) { fill: #ffc857 }

div:has(> div > .surface-setting .waves) { width: 372px }
.surface-setting .wind { display: grid; grid-template-columns: repeat(3, 1fr); gap: 4px }
.surface-setting .wind span { width: 38px }
.surface-setting .wind button { grid-column: span 2 }
.surface-setting .waves { display: grid; grid-template-columns: repeat(6, 1fr) 18px; gap: 2px; max-height: 150px; overflow-y: auto; scrollbar-width: thin }
.surface-setting .waves span { position: sticky; top: 0; background: #2b2b2e; text-align: center }
`;
