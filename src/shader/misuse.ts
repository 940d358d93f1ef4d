/**
 * Mistakes in users' maths that would otherwise give a wrong shader, or one that does not compile, with no word of why.
 */
import { type Float, Node, operandsOf, reachable } from "./node.js";

/** From now on JavaScript's own operators throw on a shader's value. `x > 0.5` would be false for every pixel. */
export function refuseOperators(): void {
    Object.defineProperty(Node.prototype, Symbol.toPrimitive, {
        configurable: true,
        value() {
            throw new TypeError(
                "JavaScript cannot see a shader's value. Use add(a, b), when and their kin, not a + b, > or if.",
            );
        },
    });
}

/** For values that a vertex shader is to work out. */
export function refuseScreenDerivatives(values: readonly Float[]): void {
    const insidesOf = (node: Node): readonly Float[] =>
        node.traits.form?.kind === "loop" ? [...operandsOf(node), ...node.traits.form.next] : operandsOf(node);
    const found = reachable(values, insidesOf).find(({ traits }) => /^dd[xy]$/.test(traits.primitive?.name ?? ""));
    if (found) throw new Error(`${found.traits.primitive!.name} compares pixels, and cannot run in the vertex shader.`);
}
