/** What a material that draws itself in Babylon's other render passes writes in each. */
import { Constants } from "@babylonjs/core/Engines/constants.js";
import type { GlowLayer } from "@babylonjs/core/Layers/glowLayer.pure.js";
import type { EffectLayer } from "@babylonjs/core/Layers/effectLayer.js";
import type { VolumetricLightScatteringPostProcess } from "@babylonjs/core/PostProcesses/volumetricLightScatteringPostProcess.js";
import type { DepthRenderer } from "@babylonjs/core/Rendering/depthRenderer.pure.js";
import { chosenGlowOf, depthEncodingOf, drawsWithOwnMaterial, thinLayerOf } from "../babylon/renderers.js";
import type { AbstractMesh, BaseTexture, Defines } from "../babylon/types.js";
import { GLOWING } from "../graph/emit/meshValues.js";
import { toGamma } from "../shader/color.js";
import {
    add,
    div,
    dot,
    type Float,
    floor,
    fract,
    max,
    mod,
    mul,
    normalize,
    round,
    sqrt,
    square,
    sub,
    type Vec,
    xyz,
} from "../shader/maths.js";
import { transform } from "../shader/matrix.js";
import { hostOf } from "../graph/query/hosts.js";
import { type AddedCode, existing, variableOf } from "./addedCode.js";
import { shadingOf } from "./shading.js";

/** Defined in every pass but the one that shades. */
export const OTHER_PASS = "SURFACE_PASS";

export interface Pass {
    /** Passes whose code differs have different names or defines. */
    readonly name: string;
    /** Whether it shows a material's emission, and not its shape alone. */
    readonly showsEmission?: boolean;
    define?(defines: Defines, mesh: AbstractMesh): void;
    write(code: AddedCode): void;
    /** Whether this pass already draws the mesh with the material's own output. */
    leavesAlone?(mesh: AbstractMesh): boolean;
}

/** The graph's own alpha, before the material's, the mesh's and what highlights add. */
function opacityOf(code: AddedCode, blendsOnThisMesh: boolean = false): Float {
    const { pbr, isBlended } = shadingOf(code.build);
    if (!pbr) return code.color[3];
    if (!(isBlended || blendsOnThisMesh) || !pbr.opacity.isConnected) return 1;
    const [opacity] = variableOf(pbr.opacity);
    const host = hostOf(code.build.material);
    if (!host) return opacity;
    // The socket starts as the host's alpha, which each pass multiplies by again.
    const [own] = code.uniform(code.fragment, "surfaceHostAlpha", 1, (effect) =>
        effect.setFloat("surfaceHostAlpha", host.alpha || 1),
    );
    return div(opacity, own);
}

/** Babylon's own shadow includes do the depth metric and its encodings. */
export function shadowPass(defineLines: readonly string[]): Pass {
    const given = defineLines.map((line) => line.split(" "));
    const define = (defines: Defines): void =>
        given.forEach(([, name, value]) => defines.setValue(name, value ?? true, true));
    return { name: "SHADOW", define, write: writeShadow };
}

function writeShadow(code: AddedCode): void {
    const { vertex, fragment, defines } = code;
    vertex.declare("#include<shadowMapVertexExtraDeclaration>\n");
    fragment.declare("#include<shadowMapFragmentExtraDeclaration>\n");

    let [world, clip] = [code.worldPosition(), code.clip];
    if (defines.SM_NORMALBIAS === "1") {
        const [light, normal] = [code.included("lightDataSM", 3), code.restWorldNormal()];
        const toLight = normalize(defines.SM_DIRECTIONINLIGHTDATA === "1" ? light : sub(light, world));
        const push = mul(
            normal,
            mul(-1, code.included("biasAndScaleSM", 3)[1], sqrt(max(sub(1, square(dot(normal, toLight))), 0))),
        );
        world = add(world, push);
        clip = add(clip, transform(code.viewProjection(), [...push, 0]));
    }
    vertex.printer.declare(4, vertex.printer.vector([...world, 1]), "worldPos");
    vertex.assign(code.clipName, clip);
    vertex.printer.line("#include<shadowMapVertexMetric>");
    const alpha = fragment.printer.declare(1, fragment.printer.vector([opacityOf(code)]));
    fragment.printer.line(
        `#include<shadowMapFragmentSoftTransparentShadow>(alpha,${alpha})\n#include<shadowMapFragment>`,
    );
}

/** Depth in four bytes, as Babylon's `unpack` reads it. */
function packed([depth]: Vec): Vec {
    const digits = fract(mul(depth, [255 ** 3, 255 ** 2, 255, 1]));
    return sub(digits, mul([0, ...xyz(digits)], 1 / 255));
}

export function depthPass(renderer: DepthRenderer): Pass {
    const { isViewZ, isNonLinear } = depthEncodingOf(renderer);
    const depthOf = (code: AddedCode): Vec => {
        if (isViewZ) return code.toFragment([transform(code.view(code.vertex), [...code.worldPosition(), 1])[2]]);
        if (isNonLinear) return code.fragmentDepth;
        const [near, span] = code.uniform(code.vertex, "depthValues", 2);
        return code.toFragment([
            div(add(mul(code.clip[2], code.build.scene.getEngine().useReverseDepthBuffer ? -1 : 1), near), span),
        ]);
    };
    return {
        name: `DEPTH${[isViewZ, isNonLinear, renderer.isPacked].map(Number).join("")}`,
        write(code) {
            const depth = depthOf(code);
            code.newColor = renderer.isPacked ? packed(depth) : [...depth, 0, 0, Number(isViewZ || !isNonLinear)];
        },
    };
}

/** The texel of the texture that a layer has chosen for a mesh, as it is shown. */
function chosenTexel(code: AddedCode, chosen: { texture: BaseTexture | null }): Vec {
    const { defines, vertex, fragment } = code;
    const [set, space] = String(defines.SURFACE_LAYER_TEXTURE).split("_");
    const uv = defines[set] ? code.attribute(set === "UV2" ? "uv2" : "uv", 2) : [0, 0];
    const matrix = code.uniform(
        vertex,
        "surfaceGlowMatrix",
        16,
        (effect) => chosen.texture && effect.setMatrix("surfaceGlowMatrix", chosen.texture.getTextureMatrix()),
    );
    code.texture("surfaceGlow", false, (effect) => effect.setTexture("surfaceGlow", chosen.texture));
    const at = fragment.printer.vector(code.toFragment(transform(matrix, [...uv, 1, 0]).slice(0, 2)));
    const texel = existing(
        fragment.printer.declare(
            4,
            code.isWgsl ? `textureSample(surfaceGlow, surfaceGlowSampler, ${at})` : `texture2D(surfaceGlow, ${at})`,
        ),
        4,
    );
    return space === "GAMMA"
        ? texel
        : [...toGamma(xyz(texel), code.build.scene.getEngine().useExactSrgbConversions), texel[3]];
}

/**
 * A glow or a highlight layer. A glow shows the graph's emission, unless the layer is set to choose for itself as a
 * highlight does.
 */
export function layerPass(layer: EffectLayer): Pass {
    const thin = thinLayerOf(layer);
    const chosen = chosenGlowOf(thin);
    const isGlow = layer.getEffectName() === "GlowLayer";
    const choosesForItself = (): boolean =>
        !isGlow ||
        !!((layer as GlowLayer).customEmissiveColorSelector ?? (layer as GlowLayer).customEmissiveTextureSelector);
    return {
        name: isGlow ? "GLOW" : "HIGHLIGHT",
        showsEmission: isGlow,
        leavesAlone: (mesh) => drawsWithOwnMaterial(thin, mesh),
        define(defines) {
            const { texture } = chosen;
            defines.setValue(GLOWING, !choosesForItself(), true);
            defines.setValue(
                "SURFACE_LAYER_TEXTURE",
                !!texture &&
                    `${texture.coordinatesIndex === 1 ? "UV2" : "UV1"}_${texture.gammaSpace ? "GAMMA" : "LINEAR"}`,
                true,
            );
        },
        write(code) {
            const { material, scene } = code.build;
            const [intensity, materialAlpha] = code.uniform(code.fragment, "surfaceGlowScales", 2, (effect, mesh) => {
                effect.setFloat2("surfaceGlowScales", layer.getEffectIntensity(mesh), material.alpha);
                // The layer leaves this to a material that draws itself.
                const isBlended = material.needAlphaBlendingForMesh(mesh);
                scene.getEngine().setAlphaMode(isBlended ? material.alphaMode : Constants.ALPHA_DISABLE, !isBlended);
            });
            const emission = code.defines[GLOWING] && shadingOf(code.build).emission;
            const ofLayer = (): Vec => {
                const color = code.uniform(code.fragment, "glowColor", 4, (effect) =>
                    effect.setDirectColor4("glowColor", chosen.color),
                );
                return code.defines.SURFACE_LAYER_TEXTURE ? mul(color, chosenTexel(code, chosen)) : color;
            };
            const color = emission ? [...xyz(variableOf(emission)), materialAlpha] : ofLayer();
            code.newColor = [
                ...mul(xyz(color), intensity),
                isGlow ? mul(color[3], opacityOf(code, !!code.defines.SURFACE_BLENDED), intensity) : color[3],
            ];
        },
    };
}

/** The picker sets the ids itself. */
export const PICKING_PASS: Pass = {
    name: "PICKING",
    write(code) {
        const id = round(
            code.defines.INSTANCES
                ? code.toFragment(code.attribute("instanceMeshID", 1))
                : code.uniform(code.fragment, "meshID", 1),
        );
        code.newColor = [...div(mod(floor(mul(id, [2 ** -16, 2 ** -8, 1])), 256), 255), 1];
    },
};

/** Light shafts are drawn from a picture in which all but the light's own mesh is black. */
export const lightShaftsPass = (shafts: VolumetricLightScatteringPostProcess): Pass => ({
    name: "SHAFTS",
    leavesAlone: (mesh) => mesh === shafts.mesh,
    write: (code) => void (code.newColor = [0, 0, 0, 1]),
});
