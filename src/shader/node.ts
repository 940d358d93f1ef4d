import type { Primitive } from "./primitives.js";
import type { Printer } from "./printer.js";

/** One number in a shader. Constants stay plain numbers, so they fold as the maths runs. */
export type Float = number | Node;
/** A vector is a list of scalars: zeros then fold one component at a time. */
export type Vec = readonly Float[];
export type Vec2 = readonly [Float, Float];
export type Vec3 = readonly [Float, Float, Float];
export type Vec4 = readonly [Float, Float, Float, Float];
export type Range = readonly [low: number, high: number];

export interface Derivatives {
    readonly inputs: Vec;
    /** The partial derivative by each input, built only when a derivative is asked for. */
    readonly partials: () => Vec;
}

/** Takes `inside` where the condition is positive. Its results are its parts. */
export interface Branch {
    readonly kind: "branch";
    readonly condition: Float;
    readonly inside: Vec;
    readonly otherwise: Vec;
}

/** Works `next` out from `state`, `count` times. Its results are its parts. */
export interface Loop {
    readonly kind: "loop";
    readonly count: Float;
    readonly initial: Vec;
    readonly index: Node;
    readonly state: readonly Node[];
    readonly next: Vec;
    /**
     * The nodes of `next` that change from turn to turn, arguments first, and the values that they take from outside.
     */
    readonly body: readonly Node[];
    readonly outside: Vec;
}

/** A texel, whose parts are its channels. Its arguments are the coordinates. */
export interface Sample {
    readonly kind: "sample";
    readonly image: object;
    /** Whether it needs its neighbours on the screen, to choose a mipmap. */
    readonly isFiltered: boolean;
}

/**
 * What a node that is no primitive stands for. A "component" is one scalar of its argument, and an "alias" is its
 * argument with other traits. A node with neither a primitive nor a form is an input, such as a uniform or an
 * attribute.
 */
export type Form =
    Branch | Loop | Sample | { readonly kind: "component"; readonly index: number } | { readonly kind: "alias" };

export interface NodeTraits {
    readonly primitive?: Primitive;
    readonly form?: Form;
    /** Shader text for a node that is no primitive, given its arguments' text. It may add statements. */
    readonly print?: (printer: Printer, args: string[]) => string;
    readonly derivatives?: Derivatives;
    /** Derivatives are taken with respect to variables. */
    readonly isVariable?: boolean;
    /** What the value is known to lie within, at the time of the call. */
    readonly range?: () => Range;
}

const NONE: Vec = [];
let created = 0;
let walks = 0;

/** A scalar that is not known until the shader runs. Ids rise with creation, so they are a topological order. */
export class Node {
    readonly id: number = created++;
    /** Whether a derivative can be other than zero. */
    readonly varies: boolean;
    /**
     * The newest node made from this one, and the one made before this from the same: a list for `shared` to search.
     */
    lastUser?: Node = undefined;
    sibling?: Node = undefined;
    /** The last walk that came by. */
    visit = 0;

    constructor(
        readonly traits: NodeTraits,
        /** What must be printed before this node. */
        readonly args: Vec = NONE,
    ) {
        this.varies = traits.isVariable ?? inputsOf(this).some(varies);
    }
}

export const isNode = (value: Float): value is Node => typeof value !== "number";

export const varies = (value: Float): value is Node => isNode(value) && value.varies;

/** What a node's derivative depends on. */
export const inputsOf = ({ traits, args }: Node): Vec =>
    traits.primitive?.partials ? args : (traits.derivatives?.inputs ?? NONE);

/** The partial derivative by each of those. */
export const partialsOf = (node: Node): Vec =>
    node.traits.primitive?.partials?.(node, ...node.args) ?? node.traits.derivatives?.partials() ?? NONE;

/** Searching no further back keeps a graph's cost linear. A miss only repeats an operation. */
const USERS_SEARCHED = 64;

/**
 * The one node with these traits on these arguments. It is kept by its newest argument, so no global table keeps it
 * alive.
 */
export function shared(traits: NodeTraits, args: Vec): Node {
    let newest: Node | undefined;
    for (const arg of args) if (isNode(arg) && (!newest || arg.id > newest.id)) newest = arg;
    for (let user = newest?.lastUser, left = USERS_SEARCHED; user && left--; user = user.sibling) {
        if (user.traits === traits && user.args.every((arg, i) => arg === args[i])) return user;
    }
    const node = new Node(traits, args);
    if (newest) {
        node.sibling = newest.lastUser;
        newest.lastUser = node;
    }
    return node;
}

/**
 * Every node that the roots reach by way of nodes that are wanted, arguments first. It keeps its own stack, so depth is
 * no limit.
 */
export function reachable(
    roots: Vec,
    next: (node: Node) => Vec = (node) => node.args,
    isWanted: (node: Node) => boolean = () => true,
): Node[] {
    const visit = ++walks;
    const found: Node[] = [];
    const reach = (value: Float): void => {
        if (!isNode(value) || value.visit === visit) return;
        value.visit = visit;
        if (isWanted(value)) found.push(value);
    };
    roots.forEach(reach);
    for (const node of found) next(node).forEach(reach);
    return found.sort((a, b) => a.id - b.id);
}

const SUFFIXES = [".x", ".y", ".z", ".w"];

/** The scalars of a float, a vector or a matrix (16, by columns) that one node prints. */
export function components(whole: Node, width: number, rangeOf?: (index: number) => Range): Node[] {
    const scalars: Node[] = [];
    for (let i = 0; i < width; i++)
        scalars.push(
            new Node(
                {
                    form: { kind: "component", index: i },
                    print: (_printer, [text]) => text + componentSuffix(i, width),
                    range: rangeOf && (() => rangeOf(i)),
                },
                [whole],
            ),
        );
    return scalars;
}

export function componentSuffix(index: number, width: number): string {
    if (width === 1) return "";
    return width === 16 ? `[${index >> 2}]${SUFFIXES[index & 3]}` : SUFFIXES[index];
}

/** The same value with a derivative or a range of its own. With no derivatives given, its derivative is zero. */
export function annotated(value: Float, traits: Pick<NodeTraits, "derivatives" | "range" | "isVariable">): Node {
    return new Node({ form: { kind: "alias" }, print: (_printer, [text]) => text, ...traits }, [value]);
}

/** The values that a node is worked out from, for any reader but the printer. An input has none. */
export function operandsOf({ traits: { primitive, form }, args }: Node): Vec {
    if (form?.kind === "branch") return [form.condition, ...form.inside, ...form.otherwise];
    if (form?.kind === "loop") return [form.count, ...form.initial, ...form.outside];
    return primitive || form ? args : NONE;
}
