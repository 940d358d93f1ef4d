/**
 * Questions that Babylon asks of a material, which a node material cannot be told the answers to. Most give a function
 * that undoes them.
 */
import { Color3 } from "@babylonjs/core/Maths/math.color.pure.js";
import { SmartArray } from "@babylonjs/core/Misc/smartArray.js";
import type { RenderTargetTexture } from "@babylonjs/core/Materials/Textures/renderTargetTexture.pure.js";
import { isInFrame } from "./frames.js";
import { privateMember } from "./checked.js";
import { override, wrap } from "./patch.js";
import {
    type AbstractMesh,
    type BaseTexture,
    type Defines,
    type Effect,
    type Material,
    type NodeMaterial,
    type SubMesh,
    CLIP_PLANES,
} from "./types.js";

type Undo = () => void;

export function blendAlsoWhere(material: Material, test: (mesh: AbstractMesh) => boolean): Undo {
    return wrap(material, "needAlphaBlendingForMesh", (needs, mesh: AbstractMesh) => needs(mesh) || test(mesh));
}

/** A glow layer takes a material that has no emissive colour as solid, whatever its alpha. */
export function letGlowThrough(material: NodeMaterial): void {
    (material as { emissiveColor?: Color3 }).emissiveColor ??= Color3.Black();
}

/** Has the scene draw a mirror or a probe before the material that reflects it. */
export function drawTargetFirst(material: NodeMaterial, textureOf: () => BaseTexture | null): Undo {
    const targets = new SmartArray<RenderTargetTexture>(1);
    const list = (): SmartArray<RenderTargetTexture> => {
        targets.reset();
        if (textureOf()?.isRenderTarget) targets.push(textureOf() as RenderTargetTexture);
        return targets;
    };
    const undos = [
        override(material, "getRenderTargetTextures", { value: list, writable: true }),
        override(material, "hasRenderTargetTextures", { get: () => !!textureOf()?.isRenderTarget }),
    ];
    return () => undos.forEach((undo) => undo());
}

export function leavePrepassWithoutDepthWrite(material: NodeMaterial): Undo {
    return override(material, "isPrePassCapable", { get: () => !material.disableDepthWrite });
}

/** A sub-mesh whose effect passes the test is not drawn. It is ready between frames, or the scene would never be. */
export function skipDrawingWhere(material: Material, test: (effect: Effect) => boolean): Undo {
    const isReady = material.isReadyForSubMesh;
    const value = (mesh: AbstractMesh, subMesh: SubMesh, useInstances?: boolean): boolean =>
        isReady.call(material, mesh, subMesh, useInstances) &&
        !(test(subMesh.effect!) && isInFrame(material.getScene()));
    return override(material, "isReadyForSubMesh", { value, writable: true });
}

/**
 * Babylon takes a reference to an effect each time that it asks for one, and gives back only the last for each sub-mesh
 * and pass. The function that this gives hands back the others.
 */
export function trackAbandonedEffects(material: NodeMaterial): Undo {
    const references = new Map<Effect, number>();
    const observer = material.onEffectCreatedObservable.add(({ effect, subMesh }) => {
        const previous = subMesh?.effect;
        const abandoned = previous && material.allowShaderHotSwapping && !effect.isReady() ? effect : previous;
        if (abandoned) references.set(abandoned, (references.get(abandoned) ?? 0) + 1);
    });
    return () => {
        observer.remove();
        for (const [effect, count] of references) for (let i = 0; i < count; i++) effect.dispose();
    };
}

/** Calls back before each build. One that gives false stops it. */
export function beforeBuild(material: NodeMaterial, mayBuild: () => boolean): Undo {
    return wrap(material, "build", (build, ...options) => void (mayBuild() && build(...options)));
}

export function blendAlsoWhen(material: Material, test: () => boolean): Undo {
    return wrap(material, "needAlphaBlending", (needs) => needs() || test());
}

export function blendOnlyWhere(material: Material, test: (mesh: AbstractMesh) => boolean): Undo {
    return wrap(material, "needAlphaBlendingForMesh", (needs, mesh: AbstractMesh) => needs(mesh) && test(mesh));
}

/** What Babylon reads of a material when it draws one of its other passes. */
const READ_BY_PASSES = [
    "alpha",
    "alphaMode",
    "backFaceCulling",
    "cullBackFaces",
    "sideOrientation",
    "fillMode",
    "zOffset",
    "zOffsetUnits",
    "disableDepthWrite",
    "forceDepthWrite",
    "needDepthPrePass",
    "emissiveColor",
    "emissiveTexture",
    "emissiveIntensity",
    ...CLIP_PLANES,
];

/** Has a graph draw its host's other passes with the host's own settings. */
export function mirrorHost(graph: NodeMaterial, host: Material): void {
    for (const key of READ_BY_PASSES)
        override(graph, key, { get: () => host[key as keyof Material], set: () => undefined });
    graph.needAlphaBlendingForMesh = (mesh): boolean => host.needAlphaBlendingForMesh(mesh);
}

/**
 * Blocks set their defines in every frame, and compile again if one differs. So they are shown their own values,
 * and those that have been overruled come back afterwards. `note` takes the defines as they were, and as they now are.
 */
export function keepOverruledDefines(material: NodeMaterial): {
    note(before: Defines, defines: Defines): void;
    undo: Undo;
} {
    type Overruled = { readonly name: string; readonly own: unknown; readonly overruled: unknown };
    const byDefines = new WeakMap<Defines, Overruled[]>();
    const process = privateMember<(...args: unknown[]) => unknown>(material, "_processDefines");
    const value = (defines: Defines, mesh: unknown, useInstances: unknown, subMesh: unknown): unknown => {
        const list = byDefines.get(defines);
        for (let i = 0; list && i < list.length; i++) defines[list[i].name] = list[i].own;
        const compiling = process.call(material, defines, mesh, useInstances, subMesh);
        for (let i = 0; list && !compiling && i < list.length; i++) defines[list[i].name] = list[i].overruled;
        return compiling;
    };
    return {
        note(before, defines) {
            const names = Object.keys(before).filter((name) => before[name] !== defines[name]);
            byDefines.set(
                defines,
                names.map((name) => ({ name, own: before[name], overruled: defines[name] })),
            );
        },
        undo: override(material, "_processDefines", { value, writable: true }),
    };
}
