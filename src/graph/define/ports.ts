/** The words that a block's ports are declared in. */
import { type Float, isVec, type Value, type Vec, type Vec2, type Vec3, type Vec4 } from "../../shader/maths.js";
import type { MeshInput } from "./autoConnect.js";
import type { Block, NodeMaterial, Port } from "../../babylon/types.js";
import type { Stage } from "../emit/stage.js";

/** `V` is what the block's maths receives or returns for the port. */
export interface PortDeclaration<V = unknown> {
    /** A value, an image source, either of those, or another of our blocks that hands over a whole description. */
    readonly kind: "value" | "image" | "map" | "object";
    readonly width: number;
    readonly doc: string;
    readonly default?: Vec;
    readonly isOptional?: boolean;
    /** What an unwired input connects itself to, and how it finds that. */
    readonly mesh?: MeshInput | (() => Port);
    readonly findSource?: (reader: Block, material: NodeMaterial, mayUse: (block: Block) => boolean) => Port;
    /** Limits that to when the input is needed, since each one costs a varying. */
    readonly isNeeded?: (block: Block) => boolean;
    /** Whether one number may stand for all the components. */
    readonly takesFloat?: boolean;
    readonly isColor?: boolean;
    /** For an output that gives three components or four, as its reader needs: the fourth. */
    readonly w?: number;
    /** For such an output: the input whose width it starts with. */
    readonly like?: string;
    /** For a part: the class of the block that supplies it. */
    readonly supplier?: string;
    /** For a port that is no plain connection point. */
    readonly createPoint?: (name: string, owner: Block, direction: Port["direction"]) => Port;
    /** What the maths receives from an output that holds no numbers, if the port takes it. */
    readonly receive?: (feed: Port, stage: Stage, read: (input: Port) => Vec) => unknown;
    /** For an output that only hands on an input: that input's name. */
    readonly relays?: string;
    /** Never set: it carries the type. */
    readonly value?: V;
}

export type Ports = Readonly<Record<string, PortDeclaration>>;
export type ValuesOf<P extends Ports> = { -readonly [K in keyof P]: P[K] extends PortDeclaration<infer V> ? V : never };
/** What a block's maths gives back. A vector's width is checked as the block builds. */
export type ResultsOf<P extends Ports> = { [K in keyof P]: ValuesOf<P>[K] extends Vec ? Vec : ValuesOf<P>[K] };

function value<V extends Value>(width: number, doc: string, fallback?: Value): PortDeclaration<V> {
    return {
        kind: "value",
        width,
        doc,
        default: fallback === undefined || isVec(fallback) ? fallback : [fallback],
        isOptional: fallback !== undefined,
    };
}

export const float = (doc: string, fallback?: number): PortDeclaration<Float> => value<Float>(1, doc, fallback);
export const vec2 = (doc: string, fallback?: Vec): PortDeclaration<Vec2> => value(2, doc, fallback);
/** As an input, it also takes four components. */
export const vec3 = (doc: string, fallback?: Vec): PortDeclaration<Vec3> => value(3, doc, fallback);
/** As an input, it also takes three components, with 1 for the fourth. */
export const vec4 = (doc: string, fallback?: Vec): PortDeclaration<Vec4> => value(4, doc, fallback);
export const color3 = (doc: string, fallback?: Vec): PortDeclaration<Vec3> => ({
    ...vec3(doc, fallback),
    isColor: true,
});
export const color4 = (doc: string, fallback?: Vec): PortDeclaration<Vec4> => ({
    ...vec4(doc, fallback),
    isColor: true,
});
export const matrix = (doc: string): PortDeclaration<Vec> => value<Vec>(16, doc);

export function optional<V>(port: PortDeclaration<V>): PortDeclaration<V | undefined> {
    return { ...port, isOptional: true };
}

export function orFloat<V extends Vec>(port: PortDeclaration<V>): PortDeclaration<V> {
    return { ...port, takesFloat: true };
}

export function onlyIf<V>(
    isNeeded: (block: Block) => boolean,
    port: PortDeclaration<V>,
): PortDeclaration<V | undefined> {
    return { ...optional(port), isNeeded };
}
