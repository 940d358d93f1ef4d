import { declareUniform } from "../../babylon/nodeMaterial.js";
import type { Vec } from "../../shader/maths.js";
import { components, Node, type Range } from "../../shader/node.js";
import type { Stage } from "./stage.js";

/** Numbers that `fill` writes at each bind. */
export function uniforms(
    stage: Stage,
    count: number,
    fill: (values: Float32Array) => void,
    rangeOf?: (index: number) => Range | undefined,
): Vec {
    const { build, state } = stage;
    const rows = Math.ceil(count / 4);
    const values = new Float32Array(4 * rows);
    const declare = (): string => {
        const name = build.freshName();
        const isWgsl = build.language === "wgsl";
        declareUniform(
            state,
            name,
            isWgsl ? `uniform ${name}: array<vec4f, ${rows}>;\n` : `uniform vec4 ${name}[${rows}];\n`,
        );
        build.onBind((effect) => {
            fill(values);
            effect.setFloatArray4(name, values);
        });
        return isWgsl ? `uniforms.${name}` : name;
    };
    stage.refreshers.push(() => fill(values));
    const rangeAt = (i: number): Range => rangeOf?.(i) ?? [values[i], values[i]];
    const [array] = stage.lazy(1, declare);
    return Array.from({ length: rows }, (_, row) => {
        // A full row is read whole, which is one load. A software renderer would pay for the unused part of any other.
        const width = Math.min(4, count - 4 * row);
        const whole = new Node(
            { print: (printer, [name]) => (width < 4 ? `${name}[${row}]` : printer.declare(4, `${name}[${row}]`)) },
            [array],
        );
        return components(whole, 4, (i) => rangeAt(4 * row + i)).slice(0, width);
    }).flat();
}
