/**
 * Exact derivatives, by reverse accumulation. One pass gives the derivatives by every variable, which for a height
 * or a noise costs about half as much as carrying two directions forward.
 */
import * as maths from "./maths.js";
import { annotated, type Float, inputsOf, type Node, partialsOf, reachable, varies, type Vec } from "./node.js";
import { add, argsOf, ifLess, mul, PRIMITIVES } from "./primitives.js";

/** d(outputs)/d(node), kept as scale · direction: along a scalar chain only the scale changes. */
interface Adjoint {
    readonly scale: Float;
    readonly direction: Vec;
}

/** Zero on one side of a test. Products keep the test outermost, so a NaN on the side not taken cannot leak. */
function guardOf(value: Float): { kept: Float; wrap: (kept: Float) => Float } | undefined {
    const args = argsOf(value, PRIMITIVES.ifLess);
    if (!args) return undefined;
    const [a, b, yes, no] = args;
    if (no === 0) return { kept: yes, wrap: (kept) => ifLess(a, b, kept, 0) };
    if (yes === 0) return { kept: no, wrap: (kept) => ifLess(a, b, 0, kept) };
    return undefined;
}

/** Guards nested deeper than this multiply as plain numbers, which keeps a long chain of clamps linear. */
const GUARD_DEPTH = 4;

function times(a: Float, b: Float, depth: number = GUARD_DEPTH): Float {
    const first = depth ? guardOf(a) : undefined;
    if (first) return first.wrap(times(first.kept, b, depth - 1));
    const second = depth ? guardOf(b) : undefined;
    return second ? second.wrap(times(a, second.kept, depth - 1)) : mul(a, b);
}

const expand = ({ scale, direction }: Adjoint): Vec => direction.map((component) => times(scale, component));

function merge(a: Adjoint | undefined, b: Adjoint): Adjoint {
    if (!a) return b;
    if (a.direction === b.direction) return { scale: add(a.scale, b.scale), direction: a.direction };
    return {
        scale: 1,
        direction: a.direction.map((first, i) => add(times(a.scale, first), times(b.scale, b.direction[i]))),
    };
}

/** The derivative of the outputs by each variable that they depend on. */
export function jacobian(outputs: Vec): Map<Node, Vec> {
    const adjoints = new Map<Node, Adjoint>();
    const contribute = (to: Float, adjoint: Adjoint): void => {
        if (varies(to) && adjoint.scale !== 0) adjoints.set(to, merge(adjoints.get(to), adjoint));
    };
    outputs.forEach((output, i) => contribute(output, { scale: 1, direction: outputs.map((_, j) => Number(i === j)) }));

    const byVariable = new Map<Node, Vec>();
    for (const node of reachable(outputs, inputsOf, varies).reverse()) {
        const adjoint = adjoints.get(node);
        if (!adjoint) continue;
        if (node.traits.isVariable) byVariable.set(node, expand(adjoint));
        const inputs = inputsOf(node);
        partialsOf(node).forEach((partial, i) => {
            if (varies(inputs[i]))
                contribute(inputs[i], { scale: times(adjoint.scale, partial), direction: adjoint.direction });
        });
    }
    return byVariable;
}

/** The derivative along one direction, given how fast each variable changes along it. */
export function along(derivatives: Map<Node, Vec>, width: number, rateOf: (variable: Node) => Float): Vec {
    let total: Vec = Array<Float>(width).fill(0);
    for (const [variable, derivative] of derivatives) total = maths.add(total, maths.mul(derivative, rateOf(variable)));
    return total;
}

/** `formula(inputs)`, differentiated by central differences: for code that has no exact rule. */
export function stepped(formula: (inputs: Vec) => Vec, inputs: Vec, stepOf: (index: number) => Float): Vec {
    const differences: Vec[] = [];
    const difference = (index: number): Vec => {
        const step = stepOf(index);
        const at = (offset: Float): Vec =>
            formula(inputs.map((input, i) => (i === index ? add(input, offset) : input)));
        return maths.mul(maths.sub(at(step), at(maths.neg(step))), maths.div(0.5, step));
    };
    return formula(inputs).map((value, output) => {
        const partials = (): Vec =>
            inputs.map((input, i) => (varies(input) ? (differences[i] ??= difference(i))[output] : 0));
        return annotated(value, { derivatives: { inputs, partials } });
    });
}
