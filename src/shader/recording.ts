/** An expression as plain data, which can be saved, and played again on other inputs. */
import { repeat, when } from "./control.js";
import { within } from "./maths.js";
import { type Float, isNode, type Node, operandsOf, reachable, type Vec } from "./node.js";
import * as scalar from "./primitives.js";

/** A number, or in brackets the place of a value. The inputs come first, and then what each step gives, in order. */
export type Operand = number | readonly [place: number];

export type Step =
    /** Gives one value. */
    | readonly [operation: string, ...operands: Operand[]]
    /** Gives as many values as each side has. */
    | { readonly when: Operand; readonly inside: readonly Operand[]; readonly otherwise: readonly Operand[] }
    /** Gives its index, its state, whatever its body gives, and then its results. */
    | {
          readonly repeat: Operand;
          readonly initial: readonly Operand[];
          readonly body: readonly Step[];
          readonly next: readonly Operand[];
      }
    /** Gives four channels of the image with this number. */
    | { readonly sample: number; readonly at: readonly Operand[] };

export interface Recording {
    readonly steps: readonly Step[];
    readonly results: readonly Operand[];
}

/** By name, with how many operands each takes. */
const OPERATIONS = new Map<string, [count: number, run: (...operands: Float[]) => Float]>([
    ...(
        [
            "neg",
            "abs",
            "sign",
            "floor",
            "fract",
            "sin",
            "cos",
            "exp",
            "log",
            "sqrt",
            "inverseSqrt",
            "asin",
            "ddx",
            "ddy",
        ] as const
    ).map((name) => operation(name, 1)),
    ...(["add", "sub", "mul", "div", "pow", "min", "max", "atan2"] as const).map((name) => operation(name, 2)),
    operation("ifLess", 4),
    ["within", [3, (value, low, high) => within(value, Number(low), Number(high))]],
]);

function operation(name: keyof typeof scalar, count: number): [string, [number, (...operands: Float[]) => Float]] {
    return [name, [count, scalar[name] as (...operands: Float[]) => Float]];
}

function finite(value: number): number {
    if (!Number.isFinite(value)) throw new RangeError(`it holds ${String(value)}, where a finite number belongs.`);
    return value;
}

/** Records some values of these inputs and images. It throws on any other input. */
export function record(values: Vec, inputs: readonly Node[], images: readonly object[]): Recording {
    const places = new Map<Node, number>(inputs.map((input, i) => [input, i]));
    let count = inputs.length;
    const operandOf = (value: Float): Operand => (isNode(value) ? [places.get(value)!] : finite(value));

    /** The place of a node that gives several values is that of the first. */
    function give<S>(node: Node, width: number, step: S): S[] {
        places.set(node, count);
        count += width;
        return [step];
    }

    function stepsOf(node: Node): Step[] {
        const { primitive, form, range } = node.traits;
        const [first] = node.args;
        if (inputs.includes(node)) return [];
        if (primitive) return give<Step>(node, 1, [primitive.name, ...node.args.map(operandOf)]);
        switch (form?.kind) {
            case "component":
                places.set(node, places.get(first as Node)! + form.index);
                return [];
            case "alias":
                if (range) return give<Step>(node, 1, ["within", ...[first, ...range()].map(operandOf)]);
                places.set(node, places.get(first as Node)!);
                return [];
            case "branch":
                return give(node, form.inside.length, {
                    when: operandOf(form.condition),
                    inside: form.inside.map(operandOf),
                    otherwise: form.otherwise.map(operandOf),
                });
            case "loop": {
                const start = { repeat: operandOf(form.count), initial: form.initial.map(operandOf) };
                for (const variable of [form.index, ...form.state]) places.set(variable, count++);
                const body = form.body.flatMap(stepsOf);
                return give(node, form.state.length, { ...start, body, next: form.next.map(operandOf) });
            }
            case "sample":
                if (images.includes(form.image))
                    return give(node, 4, { sample: images.indexOf(form.image), at: node.args.map(operandOf) });
        }
        throw new TypeError("it uses a value from outside itself, such as another formula's or a loop's.");
    }

    const steps = reachable(values, operandsOf).flatMap(stepsOf);
    return { steps, results: values.map(operandOf) };
}

/** The recorded values, of these inputs. It throws on a damaged recording. */
export function replay({ steps, results }: Recording, inputs: Vec, sample: (image: number, at: Vec) => Vec): Vec {
    const values: (Float | undefined)[] = [...inputs];
    function valueOf(operand: Operand): Float {
        const value = typeof operand === "number" ? finite(operand) : values[Number(operand?.[0])];
        if (value === undefined) throw new RangeError(`it reads ${JSON.stringify(operand)}, where there is no value.`);
        return value;
    }

    function run(step: Step): Vec {
        if ("when" in step) return when(valueOf(step.when), step.inside.map(valueOf), step.otherwise.map(valueOf));
        if ("sample" in step) return sample(step.sample, step.at.map(valueOf));
        if ("repeat" in step) {
            const first = values.length;
            const after = repeat(valueOf(step.repeat), step.initial.map(valueOf), (state, index) => {
                values.push(index, ...state);
                for (const inner of step.body) values.push(...run(inner));
                return step.next.map(valueOf);
            });
            // A body's values end with it.
            values.fill(undefined, first);
            return after;
        }
        const [name, ...operands] = step;
        const [count, operate] = OPERATIONS.get(name) ?? [];
        if (!operate || count !== operands.length)
            throw new TypeError(`it has a step that this release does not know: ${JSON.stringify(step)}.`);
        return [operate(...operands.map(valueOf))];
    }

    for (const step of steps) values.push(...run(step));
    return results.map(valueOf);
}
