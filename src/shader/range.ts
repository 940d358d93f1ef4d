/** Interval arithmetic: bounds that a formula cannot leave, for culling. */
import { add, neg } from "./maths.js";
import {
    type Branch,
    type Float,
    isNode,
    type Loop,
    type Node,
    operandsOf,
    type Range,
    reachable,
    type Vec,
} from "./node.js";
import { ANY, argsOf, type Primitive, PRIMITIVES } from "./primitives.js";

function atCorners(primitive: Primitive, a: Range, b: Range): Range {
    const at = (i: number, j: number): number => {
        const corner = primitive.evaluate(a[i], b[j], 0, 0);
        return primitive === PRIMITIVES.mul ? corner || 0 : corner; // zero times no bound is zero
    };
    const corners = [at(0, 0), at(0, 1), at(1, 0), at(1, 1)];
    return corners.some(Number.isNaN) ? ANY : [Math.min(...corners), Math.max(...corners)];
}

const union = (a: Range, b: Range): Range => [Math.min(a[0], b[0]), Math.max(a[1], b[1])];

/** A loop that may run longer than this is not followed, and has no bounds. */
const MOST_TURNS = 256;

/** One measurement: the range of each scalar, and of each part of a branch or a loop. */
class Measurement {
    private readonly ranges = new Map<Node, Range>();
    private readonly results = new Map<Node, Range[]>();

    of = (value: Float): Range => (isNode(value) ? this.ranges.get(value)! : [value, value]);

    take(nodes: readonly Node[]): void {
        for (const node of nodes) {
            const { form } = node.traits;
            if (form?.kind === "branch") this.results.set(node, this.ofBranch(form));
            else if (form?.kind === "loop") this.results.set(node, this.ofLoop(form));
            else this.ranges.set(node, this.ofScalar(node));
        }
    }

    private ofScalar({ traits: { primitive, form, range }, args }: Node): Range {
        if (range) return range();
        if (primitive)
            return (
                primitive.range?.(...args.map(this.of)) ??
                atCorners(primitive, this.of(args[0]), this.of(args[1] ?? args[0]))
            );
        if (form?.kind === "alias") return this.of(args[0]);
        // An input or a texel that states no range may be anything.
        return (form?.kind === "component" && this.results.get(args[0] as Node)?.[form.index]) || ANY;
    }

    private ofBranch({ condition, inside, otherwise }: Branch): Range[] {
        const [low, high] = this.of(condition);
        return inside.map((value, i) =>
            union(this.of(high > 0 ? value : otherwise[i]), this.of(low > 0 ? value : otherwise[i])),
        );
    }

    private ofLoop({ count, initial, index, state, next, body }: Loop): Range[] {
        const [fewest, most] = this.of(count).map(Math.trunc);
        if (!(most <= MOST_TURNS)) return initial.map(() => ANY);
        let current = initial.map(this.of);
        let results = current;
        for (let turn = 0; turn < most; turn++) {
            this.ranges.set(index, [turn, turn]);
            state.forEach((variable, i) => this.ranges.set(variable, current[i]));
            this.take(body);
            current = next.map(this.of);
            results = turn < fewest ? current : results.map((range, i) => union(range, current[i]));
        }
        return results;
    }
}

const rangeStatersIn = (nodes: readonly Node[]): Node[] =>
    nodes.flatMap((node) =>
        node.traits.range ? node : node.traits.form?.kind === "loop" ? rangeStatersIn(node.traits.form.body) : [],
    );

/** The bounds of some values, as the nodes that state a range stand at the time of each call. */
export class Bounds {
    /** The nodes whose ranges the result follows from. */
    readonly sources: Node[];
    private readonly nodes: Node[];

    constructor(private readonly values: Vec) {
        this.nodes = reachable(values, (node) => (node.traits.range ? [] : operandsOf(node)));
        this.sources = rangeStatersIn(this.nodes);
    }

    measure(): Range[] {
        const measurement = new Measurement();
        measurement.take(this.nodes);
        return this.values.map(measurement.of);
    }
}

/** `moved - rest`, cancelled where `rest` is a term of the sum: intervals cannot see that x - x is 0. */
export function difference(moved: Float, rest: Float): Float {
    const others: Float[] = [];
    const holders = new Set<Float>([rest]);
    const terms = (value: Float): Vec =>
        argsOf(value, PRIMITIVES.add) ?? argsOf(value, PRIMITIVES.sub)?.slice(0, 1) ?? [];
    for (const node of reachable([moved], terms)) if (terms(node).some((term) => holders.has(term))) holders.add(node);
    if (!holders.has(moved)) return add(moved, neg(rest));

    while (moved !== rest) {
        const [a, b] = (moved as Node).args;
        const isFirst = holders.has(a);
        const term = argsOf(moved, PRIMITIVES.sub) ? neg(b) : isFirst ? b : a;
        // Such as a floating origin, which is added and later taken away.
        const opposite = others.indexOf(neg(term));
        if (opposite < 0) others.push(term);
        else others.splice(opposite, 1);
        moved = isFirst ? a : b;
    }
    return others.reduce((total, term) => add(total, term), 0);
}
