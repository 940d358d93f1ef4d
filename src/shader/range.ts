/** Interval arithmetic: bounds that a formula cannot leave, for culling. */
import { add, neg } from "./maths.js";
import { type Float, isNode, type Node, type Range, reachable, type Vec } from "./node.js";
import { ANY, argsOf, type Primitive, PRIMITIVES } from "./primitives.js";

function atCorners(primitive: Primitive, a: Range, b: Range = a): Range {
    const at = (i: number, j: number): number => {
        const corner = primitive.evaluate(a[i], b[j], 0, 0);
        return primitive === PRIMITIVES.mul ? corner || 0 : corner; // zero times no bound is zero
    };
    const corners = [at(0, 0), at(0, 1), at(1, 0), at(1, 1)];
    return corners.some(Number.isNaN) ? ANY : [Math.min(...corners), Math.max(...corners)];
}

/** The bounds of some values, as the nodes that state a range stand at the time of each call. */
export class Bounds {
    /** The nodes whose ranges the result follows from. */
    readonly sources: Node[];
    private readonly nodes: Node[];

    constructor(private readonly values: Vec) {
        this.nodes = reachable(values, (node) => (node.traits.range ? [] : node.args));
        this.sources = this.nodes.filter((node) => node.traits.range);
    }

    measure(): Range[] {
        const ranges = new Map<Node, Range>();
        const rangeOf = (value: Float): Range => (isNode(value) ? ranges.get(value)! : [value, value]);
        for (const node of this.nodes) {
            const { primitive, range, slopes } = node.traits;
            const args = range ? [] : node.args.map(rangeOf);
            if (range) ranges.set(node, range());
            else if (primitive) ranges.set(node, primitive.range?.(...args) ?? atCorners(primitive, args[0], args[1]));
            else ranges.set(node, slopes ? args[0] : ANY);
        }
        return this.values.map(rangeOf);
    }
}

/** `moved - rest`, cancelled where `rest` is a term of the sum: intervals cannot see that x - x is 0. */
export function difference(moved: Float, rest: Float): Float {
    const others: Float[] = [];
    const holders = new Set<Float>([rest]);
    const terms = (value: Float): Vec => argsOf(value, PRIMITIVES.add) ?? argsOf(value, PRIMITIVES.sub)?.slice(0, 1) ?? [];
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
