/** Branches and loops. What their bodies work out stays inside them. */
import { along, jacobian } from "./derivative.js";
import { annotated, type Float, isNode, Node, type Vec } from "./node.js";
import type { Printer } from "./printer.js";

const named = (name: () => string, args: Vec = [], isVariable?: boolean): Node => new Node({ print: name, isVariable }, args);

function assign(printer: Printer, names: string[], values: Vec): void {
    printer.scalars(values).forEach((text, i) => printer.line(`${names[i]} = ${text};`));
}

/**
 * `inside` where the condition is positive, and else `otherwise`, with the work of `inside` skipped.
 * `before` lists what the branch uses but must not work out itself, and `enter` may set up the branch's printer.
 */
export function when(condition: Float, inside: Vec, otherwise: Vec, before: Vec = [], enter?: (inner: Printer) => void): Vec {
    if (!isNode(condition)) return condition > 0 ? inside : otherwise;
    let results: string[] = [];
    const print = (printer: Printer, [test, ...texts]: string[]): string => {
        results = otherwise.map((_, i) => printer.declare(1, texts[i]));
        before.forEach((value, i) => printer.alias(value, printer.declare(1, texts[otherwise.length + i])));
        const inner = printer.inner();
        // WebGPU refuses to sample in a branch that it cannot prove all pixels take. `whereShown` sees to what matters.
        printer.line("#define DISABLE_UNIFORMITY_ANALYSIS");
        printer.line(`if (${test} > 0.0) {`);
        enter?.(inner);
        assign(inner, results, inside);
        printer.line("}");
        return test;
    };
    const branch = new Node({ print }, [condition, ...otherwise, ...before]);
    return inside.map((_, i) => named(() => results[i], [branch]));
}

interface Loop {
    readonly count: Float;
    readonly index: Node;
    readonly state: readonly Node[];
    /** The shader's names for the index and the state, while the body prints. */
    readonly names: Map<Node, string>;
}

function run(loop: Loop, initial: Vec, next: Vec): Vec {
    let results: string[] = [];
    const print = (printer: Printer, [count, ...texts]: string[]): string => {
        results = texts.map((text) => printer.declare(1, text));
        const counter = printer.freshName();
        const [declaration, toInteger] = printer.language === "wgsl" ? ["var", "i32"] : ["int", "int"];
        printer.line(`for (${declaration} ${counter} = 0; ${counter} < ${toInteger}(${count}); ${counter}++) {`);
        loop.names.set(loop.index, `${printer.type(1)}(${counter})`);
        loop.state.forEach((variable, i) => loop.names.set(variable, printer.declare(1, results[i])));
        assign(printer.inner(), results, next);
        printer.line("}");
        return count;
    };
    const whole = new Node({ print }, [loop.count, ...initial]);
    return initial.map((_, i) => named(() => results[i], [whole]));
}

/** Runs `step` a number of times. Its derivative is exact: a second loop carries the slopes beside the state. */
export function repeat(count: Float, initial: Vec, step: (state: Vec, index: Float) => Vec): Vec {
    const names = new Map<Node, string>();
    const placeholder = (isVariable: boolean): Node => {
        const node: Node = named(() => names.get(node)!, [], isVariable);
        return node;
    };
    const width = initial.length;
    const [index, state] = [placeholder(false), initial.map(() => placeholder(true))];
    const next = step(state, index);

    const [ofInitial, ofNext] = [jacobian(initial), jacobian(next)];
    const inputs = [...new Set([...ofInitial.keys(), ...ofNext.keys()])].filter((variable) => !state.includes(variable));
    const carried = inputs.map(() => initial.map(() => placeholder(false)));
    const firstSlopes = inputs.flatMap((input) => along(ofInitial, width, (variable) => Number(variable === input)));
    const nextSlopes = inputs.flatMap((input, i) => along(ofNext, width, (variable) => carried[i][state.indexOf(variable)] ?? Number(variable === input)));
    const slopes = run({ count, index, names, state: [...state, ...carried.flat()] }, [...initial, ...firstSlopes], [...next, ...nextSlopes]).slice(width);

    return run({ count, index, names, state }, initial, next).map((value, component) =>
        annotated(value, { slopes: { inputs, partials: () => inputs.map((_, i) => slopes[i * width + component]) } }),
    );
}
