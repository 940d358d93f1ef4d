import { MapChannel } from "../blocks/height/heightLayerBlock.js";
import { MapContent } from "../blocks/normals/sampleMapBlock.js";
import { CloseSeamsBlock } from "../blocks/vertex/closeSeamsBlock.js";
import { DisplacementBlock } from "../blocks/vertex/displacementBlock.js";
import { SilhouetteFactorBlock } from "../blocks/vertex/silhouetteFactorBlock.js";
import { type NodeMaterial, type Port, type Scene, SystemValue } from "../babylon/types.js";
import { transformedDirection, wire } from "../graph/wiring.js";
import { checkOptions, optionsIn, refuseIgnored, type Schema } from "../options/checkOptions.js";
import { isTexture, member, required } from "../options/kinds.js";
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

export enum DisplacementMode {
    /** Normals are rebuilt from the height. A normal map should hold finer detail only. */
    Rebuilt,
    /**
     * The normal map was baked from the same height, so it is applied in the undisplaced frame and bumps count once.
     */
    Baked,
    /** As Baked, but vertices move only near the outline, where a normal map alone gives itself away. */
    Silhouette,
}

export interface DisplacementOptions {
    height: Source<number>;
    /** How far a height of 1 lies from a height of 0, in the units that the mesh was modelled in. By default 0.1. */
    scale?: Source<number>;
    /** The height that stays where it is. By default 0.5. */
    midLevel?: Source<number>;
    /** By default Rebuilt, or Baked in a displacement material that has a normal map. */
    mode?: DisplacementMode;
    /** Where a texture holds the height. By default red. */
    heightChannel?: MapChannel;
}

const DISPLACEMENT: Schema<DisplacementOptions> = {
    height: required(NUMBER_SOURCE),
    scale: NUMBER_SOURCE,
    midLevel: NUMBER_SOURCE,
    mode: member("DisplacementMode", DisplacementMode),
    heightChannel: member("MapChannel", MapChannel),
};

const CHANNEL_OUTPUTS = {
    [MapChannel.Red]: "r",
    [MapChannel.Green]: "g",
    [MapChannel.Blue]: "b",
    [MapChannel.Alpha]: "a",
} as const;

function checkDisplacement<Options extends DisplacementOptions>(
    caller: string,
    options: Options,
    schema: NoInfer<Schema<Options>>,
): Options {
    const advice = { tiling: "Set uScale and vScale on the height, and on each map that must line up with it." };
    const given = checkOptions<Options>(caller, options, schema, { advice });
    if (given.heightChannel !== undefined && !isTexture(given.height))
        refuseIgnored(caller, "heightChannel", "the height is not a texture");
    return given;
}

function silhouette(graph: SurfaceGraph, shared: CloseSeamsBlock): Port {
    const worldNormal = transformedDirection("Shared world normal", shared.sharedNormal, graph.world).output;
    return wire(new SilhouetteFactorBlock("Silhouette"), {
        worldPosition: graph.relative(graph.restWorldPosition),
        worldNormal,
        cameraPosition: graph.relative(graph.system(SystemValue.CameraPosition)),
    }).output;
}

/** Sockets that move vertices by a height. Hard edges and uv seams stay closed. */
export function displacement(options: DisplacementOptions): Sockets {
    const given = checkDisplacement("displacement", options, DISPLACEMENT);
    const {
        height,
        scale = 0.1,
        midLevel = 0.5,
        mode = DisplacementMode.Rebuilt,
        heightChannel = MapChannel.Red,
    } = given;
    const key = {};
    const displace = (
        name: string,
        graph: SurfaceGraph,
        uv: Port,
        feeds: { position: Port; normal: Port; weight?: Port },
    ): Port => {
        const amounts = graph.once(key, () => ({
            scale: product("Stored scale", scalarOf("displacement scale", scale, graph), graph.model.unit),
            midLevel: scalarOf("displacement midLevel", midLevel, graph),
            height: isTexture(height) ? undefined : scalarOf("height", height, graph),
        }));
        const read = isTexture(height)
            ? graph.sample("height", height, MapContent.Data, height.coordinatesIndex ? undefined : uv)[
                  CHANNEL_OUTPUTS[heightChannel]
              ]
            : amounts.height;
        return wire(new DisplacementBlock(name), { ...amounts, ...feeds, height: read }).output;
    };
    return {
        position(position, graph) {
            const shared = wire(new CloseSeamsBlock("Close seams"), { normal: graph.normal, uv: graph.storedUV });
            return displace("Displace", graph, graph.modelUV(shared.sharedUV), {
                position,
                normal: shared.sharedNormal,
                weight: mode === DisplacementMode.Silhouette ? silhouette(graph, shared) : undefined,
            });
        },
        // Each side of a seam shades by its own part of the height.
        shadedPosition: (position, graph) =>
            mode === DisplacementMode.Rebuilt
                ? displace("Displace for shading", graph, graph.uv, { position, normal: graph.normal })
                : position,
    };
}

/** A PBR material that moves its vertices by a height. */
export function createDisplacementMaterial(
    name: string,
    scene: Scene,
    options: DisplacementOptions & SurfaceMaps,
    sockets?: SocketSets,
): NodeMaterial {
    const caller = "createDisplacementMaterial";
    const given = checkDisplacement(caller, options, { ...DISPLACEMENT, ...SURFACE_MAPS });
    const mode = given.mode ?? (given.normal ? DisplacementMode.Baked : DisplacementMode.Rebuilt);
    const moved = displacement({ ...optionsIn<DisplacementOptions>(DISPLACEMENT, given), mode });
    return createSurfaceMaterial(name, scene, [
        surfaceMaps(optionsIn<SurfaceMaps>(SURFACE_MAPS, given)),
        moved,
        ...listOf(sockets, caller),
    ]);
}
