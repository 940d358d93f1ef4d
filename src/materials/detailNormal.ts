import type { Vector2 } from "@babylonjs/core/Maths/math.vector.pure.js";
import { NormalCombineMethod } from "../blocks/normals/normalCombineBlock.js";
import { NormalCombineBlock } from "../blocks/normals/normalCombineBlock.js";
import type { NormalMapFormat } from "../blocks/normals/normalMaps.js";
import type { BaseTexture, NodeMaterial, Scene } from "../babylon/types.js";
import { wire } from "../graph/wiring.js";
import { checkOptions, optionsIn, type Schema } from "../options/checkOptions.js";
import { BOOLEAN, member, required, TEXTURE } from "../options/kinds.js";
import { listOf, type Sockets, type SocketSets } from "./sockets.js";
import { createSurfaceMaterial } from "./surfaceMaterial.js";
import {
    NORMAL_MAP_FORMAT,
    normalMapOf,
    NUMBER_SOURCE,
    scalarOf,
    type Source,
    SURFACE_MAPS,
    surfaceMaps,
    type SurfaceMaps,
    tiled,
    TILING_SOURCE,
} from "./values.js";

export interface DetailNormalOptions extends NormalMapFormat {
    detail: BaseTexture;
    /** Repeats in each unit of uv. By default 1, on top of the texture's own scale. */
    tiling?: Source<number | Vector2>;
    /** A texture here masks the detail. By default 1. */
    strength?: Source<number>;
    method?: NormalCombineMethod;
}

/** `flipGreen` is for the detail map, and `deriveZ` for both, since it does no harm to a map that has its blue. */
export interface DetailNormalMaterialOptions extends DetailNormalOptions, SurfaceMaps {
    /** For a green-down `normal`. */
    flipBaseGreen?: boolean;
}

const DETAIL_NORMAL: Schema<DetailNormalOptions> = {
    detail: required(TEXTURE),
    tiling: TILING_SOURCE,
    strength: NUMBER_SOURCE,
    method: member("NormalCombineMethod", NormalCombineMethod),
    ...NORMAL_MAP_FORMAT,
};

/** A socket that lays a detail normal map over whatever normal the material has. */
export function detailNormal(options: DetailNormalOptions): Sockets {
    const {
        detail,
        tiling,
        strength,
        method = NormalCombineMethod.RNM,
        ...format
    } = checkOptions("detailNormal", options, DETAIL_NORMAL);
    return {
        normal(base, graph) {
            const feeds = {
                base,
                detail: normalMapOf(
                    "detail",
                    detail,
                    format,
                    graph,
                    tiled("detail", graph.uvOf(detail), tiling, graph),
                ),
                strength: strength === undefined ? undefined : scalarOf("detail strength", strength, graph),
            };
            return wire(Object.assign(new NormalCombineBlock("Detail normal"), { method }), feeds).output;
        },
    };
}

/** A PBR material with a second, finer normal map. */
export function createDetailNormalMaterial(
    name: string,
    scene: Scene,
    options: DetailNormalMaterialOptions,
    sockets?: SocketSets,
): NodeMaterial {
    const caller = "createDetailNormalMaterial";
    const given = checkOptions(caller, options, { ...DETAIL_NORMAL, ...SURFACE_MAPS, flipBaseGreen: BOOLEAN });
    const maps = surfaceMaps({ ...optionsIn<SurfaceMaps>(SURFACE_MAPS, given), flipGreen: given.flipBaseGreen });
    return createSurfaceMaterial(name, scene, [
        maps,
        detailNormal(optionsIn<DetailNormalOptions>(DETAIL_NORMAL, given)),
        ...listOf(sockets, caller),
    ]);
}
