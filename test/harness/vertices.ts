/** Reads values back from a vertex shader, one pixel for each vertex. */
import * as B from "@babylonjs/core";
import { expect } from "chai";
import { Build } from "../../src/graph/emit/build.js";
import { attribute, block, emptyMaterial, showing, sizeFor } from "./graphs.js";
import { cross, degrees, dot, minus, norm, plus, range, times } from "./numbers.js";
import { render, UNDRAWN } from "./render.js";

/** Passes a value from the vertex shader, and gives WebGL the point size that it needs. */
class PerVertexBlock extends B.ElbowBlock {
    get target() {
        return B.NodeMaterialBlockTargets.Vertex;
    }

    set target(_target) {}

    _buildBlock(state) {
        // Stock graphs that serve as references need the same mends as ours to compile in WGSL.
        Build.of(state);
        if (!state.sharedData.scene.getEngine().isWebGPU) state.compilationString += "gl_PointSize = 1.0;\n";
        return super._buildBlock(state);
    }
}

/** A material that draws each vertex of a mesh as one pixel of a port's value. */
export function perVertexMaterial(scene, port, material = emptyMaterial(scene)) {
    const relay = new PerVertexBlock("per vertex");
    port.connectTo(relay.input);
    material.addOutputNode(relay);
    material.fillMode = B.Material.PointListDrawMode;
    return showing(scene, relay.output, block("VectorMerger", { xyIn: attribute("uv5"), z: 0.5, w: 1 }).xyzw, material);
}

export async function readVertices(mesh, material) {
    const count = mesh.getTotalVertices();
    const [width, height] = sizeFor(count);
    mesh.setVerticesData(
        "uv5",
        range(count).flatMap((i) => [
            (2 * ((i % width) + 0.5)) / width - 1,
            (2 * (Math.floor(i / width) + 0.5)) / height - 1,
        ]),
    );
    Object.assign(mesh, { material, alwaysSelectAsActiveMesh: true, isUnIndexed: true });
    const pixels = (await render(mesh.getScene(), width, height)).pixels.slice(0, count);
    mesh.isUnIndexed = false;
    expect(
        pixels.every((pixel) => pixel[3] !== UNDRAWN),
        "a vertex was not drawn",
    ).to.equal(true);
    return pixels;
}

export const perVertex = (mesh, port) => readVertices(mesh, perVertexMaterial(mesh.getScene(), port));

export function vertexData(mesh, kind, width = 3) {
    const values = mesh.getVerticesData(kind);
    return range(mesh.getTotalVertices()).map((i) => Array.from(values.slice(width * i, width * i + width)));
}

/**
 * The normals of the triangles that moved positions make, by area, on the side of the mesh's own. Zero on a border,
 * where they are one-sided.
 */
export function geometryNormals(mesh, moved, isMirrored = false) {
    const [rest, own] = [vertexData(mesh, "position"), vertexData(mesh, "normal")];
    const keys = rest.map((position, i) => [...position, ...own[i]].map((x) => Math.round(x * 1e5)).join());
    const sums = new Map(keys.map((key) => [key, [0, 0, 0]]));
    const openEdges = new Set();
    const indices = mesh.getTotalIndices() ? mesh.getIndices() : range(rest.length);
    const areaOf = (points, [a, b, c]) => cross(minus(points[b], points[a]), minus(points[c], points[a]));
    for (let i = 0; i < indices.length; i += 3) {
        const corners = Array.from(indices.slice(i, i + 3));
        const side = Math.sign(dot(areaOf(rest, corners), own[corners[0]])) * (isMirrored ? -1 : 1);
        corners.forEach((corner, j) => {
            const [from, to] = [keys[corner], keys[corners[(j + 1) % 3]]];
            if (from !== to && !openEdges.delete(`${to}|${from}`)) openEdges.add(`${from}|${to}`);
        });
        for (const corner of corners)
            sums.set(keys[corner], plus(sums.get(keys[corner]), times(areaOf(moved, corners), side)));
    }
    for (const edge of openEdges) sums.set(edge.split("|")[0], [0, 0, 0]);
    return keys.map((key) => sums.get(key));
}

/** How far each normal lies from the displaced geometry's own, in degrees. */
export function errorsAgainstGeometry(mesh, moved, normals, isMirrored = false) {
    return geometryNormals(mesh, moved, isMirrored).flatMap((expected, i) =>
        norm(expected) ? [degrees(normals[i], expected)] : [],
    );
}

export const fineGround = (scene, subdivisions = 128) =>
    B.MeshBuilder.CreateGround("ground", { width: 2, height: 2, subdivisions, updatable: true }, scene);
export const fineSphere = (scene, segments = 100) =>
    B.MeshBuilder.CreateSphere("sphere", { diameter: 2, segments, updatable: true }, scene);
