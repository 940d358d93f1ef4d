import { Vector3 } from "@babylonjs/core/Maths/math.vector.pure.js";
import { RadialTangentBlock } from "../blocks/anisotropy/radialTangentBlock.js";
import { TurnTangentBlock } from "../blocks/anisotropy/turnTangentBlock.js";
import { ModelPositionBlock } from "../blocks/packing/modelPositionBlock.js";
import type { BaseTexture, NodeMaterial, Port, Scene } from "../babylon/types.js";
import { uniform, wire } from "../graph/wiring.js";
import { checkOptions, optionsIn, refuseIgnored, type Schema } from "../options/checkOptions.js";
import { kind, nested, required, TEXTURE, VECTOR3 } from "../options/kinds.js";
import { listOf, type Sockets, type SocketSets } from "./sockets.js";
import type { SurfaceGraph } from "./surfaceGraph.js";
import { createSurfaceMaterial } from "./surfaceMaterial.js";
import {
    NUMBER_SOURCE,
    product,
    scalarOf,
    type Source,
    SURFACE_MAPS,
    surfaceMaps,
    type SurfaceMaps,
} from "./values.js";

export interface AnisotropyOptions {
    /** 0 to 1, as glTF has it. By default 0.8. */
    strength?: Source<number>;
    /** The direction that highlights stretch in, from the tangent, in radians. */
    angle?: Source<number>;
    /** A glTF anisotropy texture. */
    directionMap?: BaseTexture;
    /** Grooves in circles about an axis, in the mesh's local space, in place of an angle and a map. */
    spun?: { axis: Vector3; center?: Vector3 };
}

export type GrainOptions = Omit<AnisotropyOptions, "strength">;

const AXIS = kind(
    "a finite Vector3 with some length",
    (value) => VECTOR3.accepts(value) && (value as Vector3).asArray().some(Boolean),
);

export const GRAIN: Schema<GrainOptions> = {
    angle: NUMBER_SOURCE,
    directionMap: TEXTURE,
    spun: nested<NonNullable<GrainOptions["spun"]>>({ axis: required(AXIS), center: VECTOR3 }),
};

const ANISOTROPY: Schema<AnisotropyOptions> = { strength: NUMBER_SOURCE, ...GRAIN };

/** As `checkOptions`, for options that describe a grain. */
export function checkGrainOptions<Options extends GrainOptions>(
    caller: string,
    options: Options,
    schema: NoInfer<Schema<Options>>,
): Options {
    const given = checkOptions<Options>(caller, options, schema);
    for (const name of ["angle", "directionMap"] as const)
        if (given.spun && given[name]) refuseIgnored(caller, name, '"spun" gives the direction');
    return given;
}

/** The block that gives the direction in which the surface is roughest. */
export function grainOf(options: AnisotropyOptions, graph: SurfaceGraph): TurnTangentBlock | RadialTangentBlock {
    const { angle, directionMap, spun } = options;
    const { invertX = null, invertY = null } = graph.options;
    return graph.once(options, () => {
        if (spun) {
            const position = uniform("spin center", spun.center ?? Vector3.Zero());
            const center = wire(new ModelPositionBlock("Stored spin center"), { position }).stored;
            const feeds = { axis: uniform("spin axis", spun.axis), center, world: graph.world };
            return wire(Object.assign(new RadialTangentBlock("Spun grain"), { invertX, invertY, across: true }), {
                ...graph.frameOf("normal"),
                ...feeds,
            });
        }
        const feeds = {
            angle: angle === undefined ? undefined : scalarOf("anisotropy angle", angle, graph),
            directionMap: directionMap && graph.sample("anisotropy", directionMap).rgb,
        };
        return wire(Object.assign(new TurnTangentBlock("Grain"), { invertX, invertY }), {
            ...graph.frameOf("normal"),
            ...feeds,
        });
    });
}

/** Sockets that stretch highlights and reflections along a grain. */
export function anisotropy(given: AnisotropyOptions = {}): Sockets {
    const options = checkGrainOptions("anisotropy", given, ANISOTROPY);
    return {
        anisotropy(_input, graph): Port {
            const strength = scalarOf("anisotropy strength", options.strength ?? 0.8, graph);
            const grain = grainOf(options, graph);
            return options.directionMap && grain instanceof TurnTangentBlock
                ? product("Anisotropy", strength, grain.strength)
                : strength;
        },
        anisotropyDirection: (_input, graph) => grainOf(options, graph).direction,
    };
}

/** A metal with a grain. Unless told otherwise it is white, with a roughness of 0.25. */
export function createBrushedMetalMaterial(
    name: string,
    scene: Scene,
    options: AnisotropyOptions & SurfaceMaps = {},
    sockets?: SocketSets,
): NodeMaterial {
    const caller = "createBrushedMetalMaterial";
    const given = checkGrainOptions(caller, options, { ...ANISOTROPY, ...SURFACE_MAPS });
    const maps = surfaceMaps({ metallic: 1, roughness: 0.25, ...optionsIn<SurfaceMaps>(SURFACE_MAPS, given) });
    return createSurfaceMaterial(name, scene, [
        maps,
        anisotropy(optionsIn<AnisotropyOptions>(ANISOTROPY, given)),
        ...listOf(sockets, caller),
    ]);
}
