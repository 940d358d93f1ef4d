/** A stock material's own values, as a graph that runs inside it sees them. */
import type { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.pure.js";
import type { BaseTexture, Material } from "../../babylon/types.js";
import { Image, type TextureHolder } from "../../graph/emit/image.js";
import { blocksOf } from "../../graph/query/links.js";
import { fromVertex, meshAttribute, meshFlag } from "../../graph/emit/meshValues.js";
import type { Stage } from "../../graph/emit/stage.js";
import { uniforms } from "../../graph/emit/uniforms.js";
import { HOSTED } from "../../graph/query/hosts.js";
import { dot, mul, select, type Vec, xyz } from "../../shader/maths.js";
import { components, Node } from "../../shader/node.js";
import type { Printer } from "../../shader/printer.js";
import { PIXEL_SOCKETS, type PixelSocket, prefixed } from "./pixelSockets.js";

/** The variable through which a socket's value comes from the host's shader, and goes back to it. */
export const socketVariable = (name: string): string => prefixed("socket", name);

/** Rec. 709, as Babylon has it. */
const LUMINANCE = [0.2126, 0.7152, 0.0722];

/** A texel of one of the host's maps, or white while it has none. */
function texelOf(
    stage: Stage,
    samplerName: string,
    textureOf: () => BaseTexture | null,
    isColor: boolean = false,
): Vec {
    const { build } = stage;
    const set = build.dependOn(() => textureOf()?.coordinatesIndex);
    if (set === undefined) return [1, 1, 1, 1];
    const holder = Object.defineProperty({ samplerName }, "texture", { get: textureOf }) as TextureHolder;
    build.onBind((effect) => effect.setTexture(samplerName, holder.texture));
    const image = Image.of(stage, holder);
    const texel = image.sample(image.place(fromVertex(stage, meshAttribute(stage, set ? `uv${set + 1}` : "uv"))));
    return isColor ? image.toLinear(xyz(texel)) : texel;
}

function alphaOf(host: PBRMaterial, stage: Stage): Vec {
    const usesAlbedo = (): boolean =>
        !!host.albedoTexture?.hasAlpha && (host.useAlphaFromAlbedoTexture || host.needAlphaTesting());
    const [, , , ofAlbedo] = texelOf(stage, "hostAlbedo", () => (usesAlbedo() ? host.albedoTexture : null));
    const opacity = texelOf(stage, "hostOpacity", () => host.opacityTexture ?? null);
    const isPaint = blocksOf(stage.build.material).some(
        (block) => (block as { colorsArePaint?: boolean }).colorsArePaint,
    );
    const hasVertexAlpha = meshFlag(
        stage,
        "HOST_VERTEX_ALPHA",
        (mesh) => !isPaint && mesh.hasVertexAlpha && mesh.isVerticesDataPresent("color"),
    );
    const ofVertex = select(hasVertexAlpha, fromVertex(stage, [meshAttribute(stage, "color")[3]]), 1);
    const [own, level] = uniforms(stage, 2, (values) => {
        values[0] = host.alpha;
        values[1] = host.opacityTexture?.level ?? 1;
    });
    // Such a map takes the place of the material's alpha.
    const isFromColor = stage.build.dependOn(() => !!host.opacityTexture?.getAlphaFromRGB);
    return [mul(isFromColor ? dot(xyz(opacity), LUMINANCE) : mul(own, ofAlbedo, opacity[3]), level, ofVertex[0])];
}

function emissionOf(host: PBRMaterial, stage: Stage): Vec {
    const factor = uniforms(stage, 3, (values) => {
        host.emissiveColor.toArray(values);
        for (let i = 0; i < 3; i++) values[i] *= host.emissiveIntensity * (host.emissiveTexture?.level ?? 1);
    });
    return mul(factor, xyz(texelOf(stage, "hostEmissive", () => host.emissiveTexture, true)));
}

/** A shadow, a depth map or a glow is drawn by the graph alone, which then works out for itself what those can show. */
function inOtherPasses(name: PixelSocket, host: Material, stage: Stage): Vec {
    const isPbr = host.getClassName() === "PBRMaterial";
    if (isPbr && name === "alpha") return alphaOf(host as PBRMaterial, stage);
    return isPbr && name === "emissive" ? emissionOf(host as PBRMaterial, stage) : PIXEL_SOCKETS[name].default!;
}

export function hostValue(name: PixelSocket, host: Material, stage: Stage): Vec {
    const { width } = PIXEL_SOCKETS[name];
    const print = (printer: Printer): string => {
        const variable = printer.freshName();
        printer.line(`#ifdef ${HOSTED}`);
        printer.declare(width, socketVariable(name), variable);
        printer.line("#else");
        printer.declare(width, printer.inner().vector(inOtherPasses(name, host, stage)), variable);
        printer.line("#endif");
        return variable;
    };
    return components(new Node({ print }), width);
}
