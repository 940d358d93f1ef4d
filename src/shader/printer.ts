import { type Float, isNode, type Node, reachable, type Vec } from "./node.js";

export type Language = "glsl" | "wgsl";

/** Where a printer's statements go. */
export interface Sink {
    readonly language: Language;
    write(code: string): void;
    freshName(): string;
}

/** Compilers limit how deep brackets nest. */
const LONGEST_INLINED = 160;
const LARGEST_FLOAT32 = 3.4e38;

export function literal(value: number): string {
    const finite = Math.max(-LARGEST_FLOAT32, Math.min(LARGEST_FLOAT32, value || 0));
    const digits = String(Number(finite.toPrecision(9)));
    const text = /[.e]/.test(digits) ? digits : `${digits}.0`;
    return finite < 0 ? `(${text})` : text;
}

/** Turns nodes into GLSL or WGSL statements, each node once in its scope. */
export class Printer {
    readonly language: Language;
    /**
     * Set where a pixel may run without its neighbours: the arguments that stand in for the screen derivatives of some
     * coordinates.
     */
    gradientsOf?: (coordinates: readonly string[]) => string;
    private readonly printed = new Map<Node, string>();

    constructor(
        private readonly sink: Sink,
        private readonly outer?: Printer,
    ) {
        this.language = sink.language;
    }

    /** A scope that reuses this one's variables, and keeps its own to itself. */
    inner(): Printer {
        return new Printer(this.sink, this);
    }

    /** Says that a variable already holds this value. */
    alias(value: Float, text: string): void {
        if (isNode(value) && !this.lookUp(value)) this.printed.set(value, text);
    }

    line(code: string): void {
        this.sink.write(`${code}\n`);
    }

    freshName(): string {
        return this.sink.freshName();
    }

    type(width: number): string {
        if (this.language === "wgsl") return width === 1 ? "f32" : width === 16 ? "mat4x4f" : `vec${width}f`;
        return width === 1 ? "float" : width === 16 ? "mat4" : `vec${width}`;
    }

    /** Writes a variable that may be assigned again, and gives its name. */
    declare(width: number, text: string, name: string = this.freshName()): string {
        this.line(
            this.language === "wgsl"
                ? `var ${name}: ${this.type(width)} = ${text};`
                : `${this.type(width)} ${name} = ${text};`,
        );
        return name;
    }

    construct(texts: readonly string[]): string {
        return texts.length === 1 ? texts[0] : `${this.type(texts.length)}(${texts.join(", ")})`;
    }

    /** One expression for a whole vector. */
    vector(values: Vec): string {
        return this.construct(this.scalars(values));
    }

    /** Writes whatever these values still need, and gives an expression for each. */
    scalars(values: Vec): string[] {
        const pending = reachable(values, undefined, (node) => !this.lookUp(node));
        const uses = new Map<Float, number>();
        const count = (used: Float): unknown =>
            isNode(used) && used.traits.primitive?.cheap && uses.set(used, (uses.get(used) ?? 0) + 1);
        values.forEach(count);
        for (const node of pending) node.args.forEach(count);

        const inlined = new Map<Node, string>();
        const textOf = (value: Float): string =>
            isNode(value) ? (inlined.get(value) ?? this.lookUp(value)!) : literal(value);
        for (const node of pending) {
            // A branch may have printed it out here since the list was made.
            if (this.lookUp(node)) continue;
            const { primitive, print } = node.traits;
            const args = node.args.map(textOf);
            const text =
                print?.(this, args) ??
                primitive!.text?.(args, this.language) ??
                `${primitive!.name}(${args.join(", ")})`;
            // Brackets mark an expression that is still to be worked out; anything else already has a name.
            const isWork = primitive !== undefined || (text.startsWith("(") && node.args.length > 0);
            if (!isWork) this.printed.set(node, text);
            else if (uses.get(node) === 1 && text.length < LONGEST_INLINED) inlined.set(node, text);
            else this.printed.set(node, this.declare(1, text));
        }
        return values.map(textOf);
    }

    private lookUp(node: Node): string | undefined {
        return this.printed.get(node) ?? this.outer?.lookUp(node);
    }
}
