/** Branches and loops. What their bodies work out stays inside them. */
import { along, jacobian } from "./derivative.js";
import {
    annotated,
    type Float,
    isNode,
    type Loop,
    Node,
    type NodeTraits,
    operandsOf,
    reachable,
    type Vec,
} from "./node.js";
import { ifLess } from "./primitives.js";
import type { Printer } from "./printer.js";

/** WebGPU otherwise refuses to sample in a branch or a loop that it cannot prove all pixels take. */
const ALLOW_SAMPLES_ANYWHERE = "#define DISABLE_UNIFORMITY_ANALYSIS";

/** One result of a branch or a loop, under the name that it was last printed with. */
const resultOf = (whole: Node, index: number, names: () => string[], derivatives?: NodeTraits["derivatives"]): Node =>
    new Node({ form: { kind: "component", index }, print: () => names()[index], derivatives }, [whole]);

function assign(printer: Printer, names: string[], values: Vec): void {
    printer.scalars(values).forEach((text, i) => printer.line(`${names[i]} = ${text};`));
}

function checkWidths(what: string, first: Vec, second: Vec): void {
    if (!Array.isArray(first) || !Array.isArray(second))
        throw new TypeError(`${what} must be arrays, even of one number.`);
    if (first.length !== second.length)
        throw new TypeError(`${what} have ${first.length} and ${second.length} numbers, and must have as many.`);
}

export interface BranchOptions {
    /** Scalars that the branch uses but must not work out itself. */
    readonly before?: Vec;
    /** Nodes of any width that are to be printed first. */
    readonly first?: Vec;
    /** Sets up the branch's own printer. */
    enter?(inner: Printer): void;
}

/** As `when`, for a caller that itself sees to what needs a whole quad of pixels. */
export function branch(
    condition: Float,
    inside: Vec,
    otherwise: Vec,
    { before = [], first = [], enter }: BranchOptions,
): Vec {
    if (!isNode(condition)) return condition > 0 ? inside : otherwise;
    let results: string[] = [];
    const print = (printer: Printer, [test, ...texts]: string[]): string => {
        results = otherwise.map((_, i) => printer.declare(1, texts[i]));
        before.forEach((value, i) => printer.alias(value, printer.declare(1, texts[otherwise.length + i])));
        const inner = printer.inner();
        if (before.length) printer.line(ALLOW_SAMPLES_ANYWHERE);
        printer.line(`if (${test} > 0.0) {`);
        enter?.(inner);
        assign(inner, results, inside);
        printer.line("}");
        return test;
    };
    const whole = new Node({ form: { kind: "branch", condition, inside, otherwise }, print }, [
        condition,
        ...otherwise,
        ...before,
        ...first,
    ]);
    const partials = (): Vec => [ifLess(0, condition, 1, 0), ifLess(0, condition, 0, 1)];
    return inside.map((value, i) => resultOf(whole, i, () => results, { inputs: [value, otherwise[i]], partials }));
}

const needsNeighbors = ({ traits: { form, primitive } }: Node): boolean =>
    (form?.kind === "sample" && form.isFiltered) ||
    (form?.kind === "loop" && form.body.some(needsNeighbors)) ||
    /^dd[xy]$/.test(primitive?.name ?? "");

/**
 * `inside` where the condition is positive, and else `otherwise`, with the work of `inside` skipped. Filtered samples
 * and screen derivatives are not skipped, since they are undefined in a branch.
 */
export function when<const V extends Vec>(
    condition: Float,
    inside: V,
    otherwise: Vec,
): { readonly [K in keyof V]: Float } {
    checkWidths("the two sides of a branch", inside, otherwise);
    return branch(condition, inside, otherwise, {
        first: reachable(inside, operandsOf).filter(needsNeighbors),
    }) as never;
}

/** `names` gets the shader's names for the index and the state, while the body prints. */
function loopOver(
    { count, initial, index, state, next }: Omit<Loop, "kind" | "body" | "outside">,
    names: Map<Node, string>,
): Vec {
    // Nothing older than the index can depend on it or on the state.
    const changing = new Set<Float>([index, ...state]);
    const body = reachable(next, operandsOf, (node) => node.id > index.id).filter(
        (node) => operandsOf(node).some((operand) => changing.has(operand)) && changing.add(node),
    );
    const outside = [...new Set([...body.flatMap(operandsOf), ...next])].filter(
        (value) => isNode(value) && !changing.has(value),
    );

    let results: string[] = [];
    const print = (printer: Printer, [turns, ...texts]: string[]): string => {
        results = texts.map((text) => printer.declare(1, text));
        const counter = printer.freshName();
        // Its count may differ from pixel to pixel.
        if (body.some(needsNeighbors)) printer.line(ALLOW_SAMPLES_ANYWHERE);
        const [declaration, toInteger] = printer.language === "wgsl" ? ["var", "i32"] : ["int", "int"];
        printer.line(`for (${declaration} ${counter} = 0; ${counter} < ${toInteger}(${turns}); ${counter}++) {`);
        names.set(index, `${printer.type(1)}(${counter})`);
        state.forEach((variable, i) => names.set(variable, printer.declare(1, results[i])));
        assign(printer.inner(), results, next);
        printer.line("}");
        return turns;
    };
    const whole = new Node({ form: { kind: "loop", count, initial, index, state, next, body, outside }, print }, [
        count,
        ...initial,
    ]);
    return initial.map((_, i) => resultOf(whole, i, () => results));
}

type Scalars<V extends Vec> = { readonly [K in keyof V]: Float };

/** Runs `step` a number of times. Its derivative is exact: a second loop carries the derivatives beside the state. */
export function repeat<const V extends Vec>(
    count: Float,
    initial: V,
    step: (state: Scalars<V>, index: Float) => Vec,
): Scalars<V> {
    const names = new Map<Node, string>();
    const placeholder = (isVariable: boolean): Node => {
        const node: Node = new Node({ print: () => names.get(node)!, isVariable });
        return node;
    };
    checkWidths("a loop's values", initial, initial);
    const width = initial.length;
    const [index, state] = [placeholder(false), initial.map(() => placeholder(true))];
    const next = step(state as Vec as Scalars<V>, index);
    checkWidths("a loop's first and next values", initial, next);

    const [ofInitial, ofNext] = [jacobian(initial), jacobian(next)];
    const inputs = [...new Set([...ofInitial.keys(), ...ofNext.keys()])].filter(
        (variable) => !state.includes(variable),
    );
    const carried = inputs.map(() => initial.map(() => placeholder(false)));
    const firstRates = inputs.flatMap((input) => along(ofInitial, width, (variable) => Number(variable === input)));
    const nextRates = inputs.flatMap((input, i) =>
        along(ofNext, width, (variable) => carried[i][state.indexOf(variable)] ?? Number(variable === input)),
    );
    const withRates = {
        count,
        index,
        initial: [...initial, ...firstRates],
        state: [...state, ...carried.flat()],
        next: [...next, ...nextRates],
    };
    const rates = loopOver(withRates, names).slice(width);

    return loopOver({ count, index, initial, state, next }, names).map((value, component) =>
        annotated(value, {
            derivatives: { inputs, partials: () => inputs.map((_, i) => rates[i * width + component]) },
        }),
    ) as Vec as Scalars<V>;
}
