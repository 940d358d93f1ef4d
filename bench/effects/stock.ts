/** Pieces of stock graphs that several effects use. */
import * as B from "@babylonjs/core";
import { add, block, emptyMaterial, op, sub, system, toClip, transform, value } from "../../test/harness/graphs.js";

export const constant = (fixed: number | number[]) =>
    Object.assign(value(fixed).ownerBlock, { isConstant: true }).output;
export const scale = (vector, factor) => op("Scale", [vector, typeof factor === "number" ? constant(factor) : factor]);
export const unit = (vector) => op("Normalize", [vector]);
export const dot = (a, b) => op("Dot", [a, b]);
export const unpack = (texel) => sub(scale(texel, 2), constant(1));
export const pack = (normal) => add(scale(normal, 0.5), constant(0.5));

export const worldDirection = (vector, world) =>
    block("Transform", [vector, world], { complementW: 0, target: B.NodeMaterialBlockTargets.Vertex });

/** Lights a surface with Babylon's PBR block, and its PerturbNormalBlock. */
export function stockLit(scene: B.Scene, { position, normal, uv }, { albedo, normalMap, roughness }) {
    const world = system("World");
    const [worldPosition, worldNormal] = [transform(position, world), worldDirection(normal, world).output];
    const perturbedNormal = block(
        "PerturbNormal",
        { worldPosition, worldNormal, uv, normalMapColor: normalMap, strength: constant(1) },
        { invertX: true, invertY: true },
    ).output;
    const pbr = block("PBRMetallicRoughness", {
        worldPosition,
        worldNormal,
        perturbedNormal,
        baseColor: albedo,
        roughness,
        metallic: 0,
    });
    const material = emptyMaterial(scene);
    material.addOutputNode(block("VertexOutput", [toClip(worldPosition)]));
    material.addOutputNode(block("FragmentOutput", { rgb: pbr.lighting }));
    material.build();
    return material;
}

export const opaque = (rgb) => block("VectorMerger", { xyzIn: rgb, w: constant(1) }).xyzw;
