/** Sockets and values that are written as maths, in place of wired blocks. */
import { AnimatedInputBlockTypes } from "@babylonjs/core/Materials/Node/Blocks/Input/animatedInputBlockTypes.js";
import type { Color3, Color4 } from "@babylonjs/core/Maths/math.color.pure.js";
import { Vector2, Vector3, Vector4 } from "@babylonjs/core/Maths/math.vector.pure.js";
import { type BaseTexture, type InputBlock, type Port, PortType, widthOf } from "../babylon/types.js";
import { FormulaBlock } from "../blocks/formula/formulaBlock.js";
import { FORMULA_VERSION } from "../blocks/formula/savedFormula.js";
import { uniform } from "../graph/wiring.js";
import { checkValue, describeValue } from "../options/checkOptions.js";
import { COLOR, either, FUNCTION, NUMBER, PORT, TEXT, TEXTURE, VECTOR2 } from "../options/kinds.js";
import { type Float, type Value, type Vec, type Vec2, type Vec3, type Vec4, xyz } from "../shader/maths.js";
import { components, Node } from "../shader/node.js";
import { record } from "../shader/recording.js";
import type { Socket } from "./sockets.js";
import type { SurfaceGraph } from "./surfaceGraph.js";

type ValueOf<T> = T extends number
    ? Float
    : T extends readonly number[]
      ? { readonly [K in keyof T]: Float }
      : T extends Vector4 | Color4
        ? Vec4
        : T extends Vector3 | Color3
          ? Vec3
          : Vec2;

/** What a formula can read. Each thing that it does read becomes an input of its block. */
export interface FormulaInputs {
    /** Seconds. */
    readonly time: Float;
    /** The mesh's own, morphed, in local space. */
    readonly position: Vec3;
    readonly normal: Vec3;
    readonly uv: Vec2;
    /** In world space, before any socket has moved the mesh. */
    readonly restWorldPosition: Vec3;
    /** The moved surface. A formula that moves vertices cannot read these. */
    readonly worldPosition: Vec3;
    readonly worldNormal: Vec3;
    /** Vertex or instance colours, and (0, 0, 0, 1) where there are none. */
    readonly paint: Vec4;
    readonly graph: SurfaceGraph;
    /**
     * A value that can be changed later, as the input block of this name. Formulas that give the same name and value
     * share one.
     */
    uniform<const T extends number | readonly number[] | Vector2 | Vector3 | Vector4 | Color3 | Color4>(
        name: string,
        value: T,
    ): ValueOf<T>;
    /** A texel as it is stored, by default at the mesh's uvs. The texture's own scale and offset apply. */
    sample(texture: BaseTexture, uv?: Vec): Vec4;
    /** The same, with its colour made linear. */
    sampleColor(texture: BaseTexture, uv?: Vec): Vec4;
    /** What any output of the graph holds, as an array even of one number. */
    read(port: Port): Vec;
}

/** Looking a block up by one of these would find the mesh's. */
const ATTRIBUTE_NAME = /^(position|normal|tangent|color|uv\d?|world\d|matrices\w+)$/;
const UNIFORM_VALUE = {
    ...either(NUMBER, VECTOR2, COLOR),
    expected: "a finite number, vector or colour, or an array of 2 to 4",
};

function timeInput(name: string): Port {
    const time = uniform(name, 0);
    (time.ownerBlock as InputBlock).animationType = AnimatedInputBlockTypes.RealTime;
    return time;
}

/** "wave height" as "waveHeight". */
function portNameOf(label: string): string {
    const joined = label
        .replace(/[^A-Za-z0-9]+(.?)/g, (_, next: string) => next.toUpperCase())
        .replace(/^\d*(.?)/, (_, first: string) => first.toLowerCase());
    return joined.slice(0, 60) || "value";
}

/** Notes what one formula reads, and then makes its block. */
class Recorder {
    private readonly block: FormulaBlock;
    private readonly values = new Map<Port, { name: string; scalars: Node[] }>();
    private readonly images: { name: string; isColor: boolean; source: Port }[] = [];
    private readonly names = new Set<string>();

    constructor(
        private readonly label: string,
        private readonly graph: SurfaceGraph,
    ) {
        this.block = new FormulaBlock(label);
    }

    read(label: string, port: Port): Vec {
        const width = widthOf(checkValue(this.label, "read", port, PORT).type);
        if (!width || width > 4)
            throw new TypeError(
                `${this.label}: a formula reads 1 to 4 numbers, and the output "${port.name}" holds ${PortType[port.type]}.`,
            );
        if (!this.values.has(port))
            this.values.set(port, {
                name: this.freeName(label),
                scalars: Array.from({ length: width }, () => new Node({ isVariable: true })),
            });
        return this.values.get(port)!.scalars;
    }

    inputs(): FormulaInputs {
        const { graph, label } = this;
        const read = <V extends Vec>(name: string, port: Port): V => this.read(name, port) as V;
        const sampler =
            (isColor: boolean) =>
            (texture: BaseTexture, uv?: Vec): Vec4 =>
                this.sample(checkValue(label, "sample", texture, TEXTURE), isColor, uv);
        return {
            get time(): Float {
                return read(
                    "time",
                    graph.once(`${label} time`, () => timeInput(`${label} time`)),
                )[0];
            },
            get position(): Vec3 {
                return read("position", graph.position);
            },
            get normal(): Vec3 {
                return read("normal", graph.normal);
            },
            get uv(): Vec2 {
                return read("uv", graph.uv);
            },
            get restWorldPosition(): Vec3 {
                return xyz(read("restWorldPosition", graph.restWorldPosition));
            },
            get worldPosition(): Vec3 {
                return xyz(read("worldPosition", graph.worldPosition));
            },
            get worldNormal(): Vec3 {
                return xyz(read("worldNormal", graph.frame.worldNormal));
            },
            get paint(): Vec4 {
                return read("paint", graph.paint.paint);
            },
            graph,
            uniform: (name, value) => this.uniform(name, value) as never,
            sample: sampler(false),
            sampleColor: sampler(true),
            read: (port) => read(port?.name, port),
        };
    }

    finish(results: Vec, isColor: boolean): Port {
        const { block, images } = this;
        const values = [...this.values];
        try {
            const recording = record(
                results,
                values.flatMap(([, { scalars }]) => scalars),
                images,
            );
            block.formula = {
                version: FORMULA_VERSION,
                values: values.map(([, { name, scalars }]) => ({ name, width: scalars.length })),
                images: images.map(({ name, isColor: holdsColor }) => ({ name, isColor: holdsColor })),
                isColor,
                ...recording,
            };
        } catch (cause) {
            throw new Error(`${this.label}: ${(cause as Error).message}`, { cause });
        }
        for (const [port, { name }] of values) port.connectTo(block.getInputByName(name)!);
        for (const { source, name } of images) source.connectTo(block.getInputByName(name)!);
        return block.output;
    }

    private uniform(name: string, given: unknown): Value {
        const what = `uniform ${JSON.stringify(checkValue(this.label, "a uniform's name", name, TEXT))}`;
        if (ATTRIBUTE_NAME.test(name))
            throw new Error(`${this.label}: ${what} has the name of a mesh's attribute. Give it another.`);
        const value = Array.isArray(given)
            ? ([Vector2, Vector3, Vector4][given.length - 2]?.FromArray(given) ?? given)
            : given;
        checkValue(this.label, what, value, UNIFORM_VALUE);
        // So that the name finds the input.
        if (name === this.label) this.block.name = `${name} formula`;
        const scalars = this.read(
            name,
            this.graph.once(`${what} ${String(value)}`, () => uniform(name, value)),
        );
        return scalars.length === 1 ? scalars[0] : scalars;
    }

    private sample(texture: BaseTexture, isColor: boolean, uv: Vec = this.read("uv", this.graph.uvOf(texture))): Vec4 {
        if (uv?.length !== 2)
            throw new TypeError(`${this.label}: a texture is sampled at 2 numbers, not ${describeValue(uv)}.`);
        const source = this.graph.image(this.label, texture);
        let image = this.images.find((known) => known.source === source && known.isColor === isColor);
        if (!image) this.images.push((image = { name: this.freeName("image"), isColor, source }));
        return components(new Node({ form: { kind: "sample", image, isFiltered: true } }, uv), 4) as Vec as Vec4;
    }

    private freeName(label: string): string {
        const wanted = portNameOf(label);
        let name = wanted;
        for (let number = 2; this.names.has(name) || name in this.block; number++) name = `${wanted}${number}`;
        this.names.add(name);
        return name;
    }
}

function scalarsOf(label: string, result: Value): Vec {
    const scalars = [result].flat();
    const isScalar = (value: unknown): boolean => typeof value === "number" || value instanceof Node;
    if (scalars.length >= 1 && scalars.length <= 4 && scalars.every(isScalar)) return scalars;
    throw new TypeError(
        `${label}: a formula gives a number, or an array of up to 4, not ${describeValue(result)}. Use add(a, b) and its kin, not a + b.`,
    );
}

const labelFor = (maths: { name: string }, name?: string): string =>
    name ?? (checkValue("formula", "maths", maths, FUNCTION).name || "formula");

/**
 * A socket that is written as maths. It takes what the socket holds so far, and gives what it should hold: a number for
 * one such as `roughness`, and else an array. `name` names its block, and its clock as "<name> time".
 */
export function formula<V extends Value = Vec3>(
    maths: (value: V, inputs: FormulaInputs) => Value,
    name?: string,
): Socket<V> {
    const label = labelFor(maths, name);
    return (input, graph) => {
        const recorder = new Recorder(label, graph);
        const whole = recorder.read("value", input);
        // Babylon's world positions and normals have a fourth component, which passes through.
        const value = whole.slice(0, 3);
        const results = scalarsOf(label, maths((value.length === 1 ? value[0] : value) as V, recorder.inputs()));
        if (results.length !== value.length && results.length !== 1) {
            throw new TypeError(
                `${label}: its socket holds ${value.length} number${value.length > 1 ? "s" : ""}, and the formula gives ${results.length}.`,
            );
        }
        return recorder.finish(
            whole.map((given, i) => (i < value.length ? (results[i] ?? results[0]) : given)),
            input.type === PortType.Color3,
        );
    };
}

/**
 * A value that is written as maths, for any option that takes a function of the graph, such as a displacement's
 * `height`.
 */
export function computed(maths: (inputs: FormulaInputs) => Value, name?: string): (graph: SurfaceGraph) => Port {
    const label = labelFor(maths, name);
    const make = (graph: SurfaceGraph): Port => {
        const recorder = new Recorder(label, graph);
        return recorder.finish(scalarsOf(label, maths(recorder.inputs())), false);
    };
    return (graph) => graph.once(make, () => make(graph));
}
