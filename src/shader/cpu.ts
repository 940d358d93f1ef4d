import { type Float, isNode, type Loop, Node, operandsOf, reachable, type Vec } from "./node.js";
import { type Primitive, PRIMITIVES } from "./primitives.js";

/** A formula made ready to run many times with no allocation: fill `inputs`, call `run`, read `outputs`. */
export interface Program {
    readonly inputs: Float64Array;
    readonly outputs: Float64Array;
    run(): void;
}

/** The commonest primitives are worked out in place, and the rest are called. */
const [MULTIPLY, ADD, SUBTRACT, CALL, COPY, JUMP, JUMP_IF_DONE] = [0, 1, 2, 3, 4, 5, 6];
const INLINE = [PRIMITIVES.mul, PRIMITIVES.add, PRIMITIVES.sub];
/** Each step has where its result goes, or where it jumps to, and four slots to read. */
const OPERANDS = 5;

/** Lays a formula out as steps over slots of memory. */
class Assembly {
    readonly kinds: number[] = [];
    readonly operands: number[] = [];
    readonly functions: Primitive["evaluate"][] = [];
    readonly memory: number[] = [];
    private readonly slots = new Map<Float, number>();
    private readonly results = new Map<Node, number[]>();

    newSlot(owner?: Float): number {
        if (owner !== undefined) this.slots.set(owner, this.memory.length);
        return this.memory.push(typeof owner === "number" ? owner : 0) - 1;
    }

    slotOf = (value: Float): number => this.slots.get(value) ?? this.newSlot(value);

    add(nodes: readonly Node[]): void {
        for (const node of nodes) {
            const { primitive, form } = node.traits;
            if (primitive) this.call(primitive, this.newSlot(node), node.args.map(this.slotOf));
            else if (form?.kind === "alias") this.slots.set(node, this.slotOf(node.args[0]));
            else if (form?.kind === "component")
                this.slots.set(node, this.results.get(node.args[0] as Node)![form.index]);
            else if (form?.kind === "loop") this.results.set(node, this.loop(form));
            else if (form?.kind === "branch") {
                const choose = (value: Float, i: number): number =>
                    this.call(
                        PRIMITIVES.ifLess,
                        this.newSlot(),
                        [0, form.condition, value, form.otherwise[i]].map(this.slotOf),
                    );
                this.results.set(node, form.inside.map(choose));
            } else if (!this.slots.has(node))
                throw new TypeError(
                    `The CPU cannot work out ${form ? "a texture's sample" : "a value that only a shader has"}.`,
                );
        }
    }

    private step(kind: number, target: number, sources: readonly number[]): number {
        this.kinds.push(kind);
        this.operands.push(target, ...[0, 1, 2, 3].map((i) => sources[i] ?? 0));
        return target;
    }

    private call(primitive: Primitive, target: number, sources: readonly number[]): number {
        this.functions[this.kinds.length] = primitive.evaluate;
        return this.step(INLINE.includes(primitive) ? INLINE.indexOf(primitive) : CALL, target, sources);
    }

    private loop({ count, initial, index, state, next, body }: Loop): number[] {
        const results = initial.map((value) => this.step(COPY, this.newSlot(), [this.slotOf(value)]));
        const counter = this.step(COPY, this.newSlot(index), [this.slotOf(0)]);
        const test = this.kinds.length;
        this.step(JUMP_IF_DONE, 0, [counter, this.slotOf(count)]);
        state.forEach((variable, i) => this.step(COPY, this.newSlot(variable), [results[i]]));
        this.add(body);
        next.forEach((value, i) => this.step(COPY, results[i], [this.slotOf(value)]));
        this.step(ADD, counter, [counter, this.slotOf(1)]);
        this.step(JUMP, test, []);
        this.operands[OPERANDS * test] = this.kinds.length;
        return results;
    }
}

/** Flattens a formula into a list of steps. No code is generated, so a strict content security policy allows it. */
export function compile(inputCount: number, formula: (inputs: Node[]) => Vec): Program {
    const variables = Array.from({ length: inputCount }, () => new Node({ isVariable: true }));
    const results = formula(variables);
    const assembly = new Assembly();
    for (const variable of variables) assembly.newSlot(variable);
    assembly.add(reachable(results.filter(isNode), operandsOf));

    const resultSlots = results.map(assembly.slotOf);
    const { functions } = assembly;
    const [kinds, operands, memory] = [
        Int8Array.from(assembly.kinds),
        Int32Array.from(assembly.operands),
        Float64Array.from(assembly.memory),
    ];
    const outputs = new Float64Array(results.length);

    function run(): void {
        for (let step = 0; step < kinds.length; step++) {
            const at = OPERANDS * step;
            const target = operands[at];
            const a = memory[operands[at + 1]];
            const b = memory[operands[at + 2]];
            const kind = kinds[step];
            if (kind === MULTIPLY) memory[target] = a * b;
            else if (kind === ADD) memory[target] = a + b;
            else if (kind === SUBTRACT) memory[target] = a - b;
            else if (kind === CALL)
                memory[target] = functions[step](a, b, memory[operands[at + 3]], memory[operands[at + 4]]);
            else if (kind === COPY) memory[target] = a;
            else if (kind === JUMP || !(a + 1 <= b)) step = target - 1;
        }
        for (let i = 0; i < outputs.length; i++) outputs[i] = memory[resultSlots[i]];
    }
    return { inputs: memory.subarray(0, inputCount), outputs, run };
}
