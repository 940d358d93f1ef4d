/** Anisotropy through a deferred pass: one material writes tangent frames, and a post-process lights them. */
import { Constants } from "@babylonjs/core/Engines/constants.js";
import { CurrentScreenBlock } from "@babylonjs/core/Materials/Node/Blocks/Dual/currentScreenBlock.pure.js";
import { ImageSourceBlock } from "@babylonjs/core/Materials/Node/Blocks/Dual/imageSourceBlock.pure.js";
import { FragmentOutputBlock } from "@babylonjs/core/Materials/Node/Blocks/Fragment/fragmentOutputBlock.pure.js";
import { LerpBlock } from "@babylonjs/core/Materials/Node/Blocks/lerpBlock.pure.js";
import { RemapBlock } from "@babylonjs/core/Materials/Node/Blocks/remapBlock.pure.js";
import { VectorMergerBlock } from "@babylonjs/core/Materials/Node/Blocks/vectorMergerBlock.pure.js";
import { VertexOutputBlock } from "@babylonjs/core/Materials/Node/Blocks/Vertex/vertexOutputBlock.pure.js";
import { ViewDirectionBlock } from "@babylonjs/core/Materials/Node/Blocks/viewDirectionBlock.pure.js";
import { NodeMaterialModes } from "@babylonjs/core/Materials/Node/Enums/nodeMaterialModes.js";
import { RenderTargetTexture } from "@babylonjs/core/Materials/Textures/renderTargetTexture.pure.js";
import { Color3, Color4 } from "@babylonjs/core/Maths/math.color.pure.js";
import type { Vector3 } from "@babylonjs/core/Maths/math.vector.pure.js";
import { AnisotropicGGXBlock } from "../blocks/anisotropy/anisotropicGGXBlock.js";
import { TangentFrameEncoding } from "../blocks/anisotropy/frameEncodings.js";
import { PackTangentFrameBlock } from "../blocks/anisotropy/packTangentFrameBlock.js";
import { UnpackTangentFrameBlock } from "../blocks/anisotropy/unpackTangentFrameBlock.js";
import { SampleMapBlock } from "../blocks/normals/sampleMapBlock.js";
import { DirectLightBlock } from "../blocks/shading/directLightBlock.js";
import { ScreenViewDirectionBlock } from "../blocks/shading/screenViewDirectionBlock.js";
import { type BaseTexture, type NodeMaterial, type Port, type Scene, SystemValue } from "../babylon/types.js";
import { attribute, uniform, wire } from "../graph/wiring.js";
import { checkOptions, checkValue, isOptionsObject, type Schema } from "../options/checkOptions.js";
import { COLOR, member, NUMBER, POSITIVE, required, TEXTURE, VECTOR3 } from "../options/kinds.js";
import { checkGrainOptions, GRAIN, grainOf, type GrainOptions } from "./brushedMetal.js";
import { listOf, type SocketSets } from "./sockets.js";
import { newMaterial, Surface } from "./surface.js";
import { product } from "./values.js";

export interface FrameOptions extends GrainOptions {
    encoding?: TangentFrameEncoding;
}

/** One directional light on one finish. The vector and the colours are read at each frame, so change them in place. */
export interface AnisotropicLighting {
    /** From the surface to the light. */
    lightDirection: Vector3;
    /** Linear, and may exceed 1. By default white. */
    lightColor?: Color3;
    /** By default 0.6 and 0.2. */
    roughnessX?: number;
    roughnessY?: number;
    /** By default a light grey metal. */
    f0?: Color3;
    /** The diffuse colour. By default black, as a metal's is. */
    albedo?: Color3;
    /** Added everywhere, times f0. By default a little grey. */
    ambient?: Color3;
}

/** The three materials must agree, so one object may serve them all. */
const SHARED_OPTIONS: Schema<FrameOptions & AnisotropicLighting> = {
    ...GRAIN,
    encoding: member("TangentFrameEncoding", TangentFrameEncoding),
    lightDirection: required(VECTOR3),
    lightColor: COLOR,
    roughnessX: NUMBER,
    roughnessY: NUMBER,
    f0: COLOR,
    albedo: COLOR,
    ambient: COLOR,
};

function lit(frame: { normal: Port; tangent: Port; viewDirection: Port }, lighting: AnisotropicLighting): Port {
    const {
        roughnessX = 0.6,
        roughnessY = 0.2,
        lightColor = Color3.White(),
        albedo = Color3.Black(),
        ambient = new Color3(0.04, 0.04, 0.04),
    } = lighting;
    const [lightDirection, f0] = [
        uniform("lightDirection", lighting.lightDirection),
        uniform("f0", lighting.f0 ?? new Color3(0.8, 0.8, 0.8)),
    ];
    const { specular } = wire(new AnisotropicGGXBlock("Highlight"), {
        ...frame,
        lightDirection,
        f0,
        roughnessX: uniform("roughnessX", roughnessX),
        roughnessY: uniform("roughnessY", roughnessY),
    });
    const colors = {
        lightColor: uniform("lightColor", lightColor),
        albedo: uniform("albedo", albedo),
        ambient: product("Ambient", uniform("ambient", ambient), f0),
    };
    return wire(new DirectLightBlock("Light"), { normal: frame.normal, lightDirection, specular, ...colors }).output;
}

const frameOf = (surface: Surface, options: FrameOptions): { normal: Port; tangent: Port } => ({
    normal: surface.shadingNormal(),
    tangent: grainOf(options, surface.graph).tangent,
});

type Size = number | { width: number; height: number };

function checkSize(caller: string, size: Size | { ratio: number }): void {
    if (!isOptionsObject(size)) return void checkValue(caller, "size", size, POSITIVE);
    const given = checkOptions<{ width?: number; height?: number; ratio?: number }>(
        caller,
        size,
        { width: POSITIVE, height: POSITIVE, ratio: POSITIVE },
        { path: "size" },
    );
    if (!["width,height", "ratio"].includes(Object.keys(given).join()))
        throw new TypeError(`${caller}: size: expected a width and a height, or else a ratio.`);
}

/**
 * An RGB10A2 target, unfiltered and cleared to zero, that the scene draws each frame. Fill its `renderList`. A ratio
 * follows the screen.
 */
export function createTangentFrameTarget(
    name: string,
    size: Size | { ratio: number },
    scene: Scene,
): RenderTargetTexture {
    checkSize("createTangentFrameTarget", size);
    const engine = scene.getEngine();
    const ratio = typeof size === "object" && "ratio" in size ? size.ratio : undefined;
    // Babylon would round a ratio to a power of two, and frames must lie on the screen's own pixels.
    const exact = (): Size =>
        ratio
            ? {
                  width: Math.ceil(ratio * engine.getRenderWidth(true)),
                  height: Math.ceil(ratio * engine.getRenderHeight(true)),
              }
            : (size as Size);
    const target = new RenderTargetTexture(name, exact(), scene, {
        type: Constants.TEXTURETYPE_UNSIGNED_INT_2_10_10_10_REV,
        samplingMode: Constants.TEXTURE_NEAREST_SAMPLINGMODE,
        generateMipMaps: false,
    });
    target.clearColor = new Color4(0, 0, 0, 0);
    scene.customRenderTargets.push(target);
    const resizing = ratio ? engine.onResizeObservable.add(() => target.resize(exact())) : undefined;
    target.onDisposeObservable.add(() => resizing?.remove());
    return target;
}

/** Writes each pixel's packed frame, with any normal maps and displacement that the sockets add. */
export function createTangentFrameMaterial(
    name: string,
    scene: Scene,
    given: FrameOptions = {},
    sockets?: SocketSets,
): NodeMaterial {
    const caller = "createTangentFrameMaterial";
    const options = checkGrainOptions<FrameOptions & Partial<AnisotropicLighting>>(caller, given, {
        ...SHARED_OPTIONS,
        lightDirection: VECTOR3,
    });
    const surface = new Surface(scene, listOf(sockets, caller));
    const { output } = wire(
        Object.assign(new PackTangentFrameBlock("Pack"), {
            encoding: options.encoding ?? TangentFrameEncoding.Quaternion,
        }),
        frameOf(surface, options),
    );
    return Object.assign(surface.finish(name, wire(new FragmentOutputBlock("Fragment output"), { rgba: output })), {
        ignoreAlpha: true,
    });
}

/** The same light as `createDeferredLightingMaterial`, with no packing on the way. */
export function createForwardLightingMaterial(
    name: string,
    scene: Scene,
    given: FrameOptions & AnisotropicLighting,
    sockets?: SocketSets,
): NodeMaterial {
    const caller = "createForwardLightingMaterial";
    const options = checkGrainOptions(caller, given, SHARED_OPTIONS);
    const surface = new Surface(scene, listOf(sockets, caller));
    const { graph } = surface;
    const eye = wire(new ViewDirectionBlock("View direction"), {
        worldPosition: graph.relative(graph.worldPosition),
        cameraPosition: graph.relative(graph.system(SystemValue.CameraPosition)),
    });
    return surface.finish(
        name,
        wire(new FragmentOutputBlock("Fragment output"), {
            rgb: lit({ ...frameOf(surface, options), viewDirection: eye.output }, options),
        }),
    );
}

/**
 * A post-process material that lights the frames in a target, over the screen. Use it with
 * `material.createPostProcess(camera)`.
 */
export function createDeferredLightingMaterial(
    name: string,
    scene: Scene,
    frames: BaseTexture,
    given: Pick<FrameOptions, "encoding"> & AnisotropicLighting,
): NodeMaterial {
    const caller = "createDeferredLightingMaterial";
    checkValue(caller, "frames", frames, TEXTURE);
    const options = checkOptions(caller, given, SHARED_OPTIONS);
    const screenPosition = attribute("position2d");
    const uv = wire(new RemapBlock("Screen uv"), { input: screenPosition }).output;
    const { source } = Object.assign(new ImageSourceBlock("Frames"), { texture: frames as never });
    const input = wire(new SampleMapBlock("Read frame"), { source, uv }).rgba;
    const { normal, tangent, coverage } = wire(
        Object.assign(new UnpackTangentFrameBlock("Unpack"), {
            encoding: options.encoding ?? TangentFrameEncoding.Quaternion,
        }),
        { input },
    );
    const viewDirection = wire(new ScreenViewDirectionBlock("View direction"), { screenPosition }).output;
    const behind = wire(new CurrentScreenBlock("Screen"), { uv }).rgb;
    const color = wire(new LerpBlock("Over the screen"), {
        left: behind,
        right: lit({ normal, tangent, viewDirection }, options),
        gradient: coverage,
    }).output;

    const material = newMaterial(name, scene);
    material.mode = NodeMaterialModes.PostProcess;
    material.addOutputNode(
        wire(new VertexOutputBlock("Vertex output"), {
            vector: wire(new VectorMergerBlock("Clip position"), { xyIn: screenPosition, w: uniform("one", 1) }).xyzw,
        }),
    );
    material.addOutputNode(wire(new FragmentOutputBlock("Fragment output"), { rgb: color }));
    material.build();
    return material;
}
