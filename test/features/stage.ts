/** One small scene, drawn to the canvas as a game draws: a ring of the material under test, a floor and a post. */
import * as B from "@babylonjs/core";
import * as S from "../../src/index.js";
import { cross, minus, range, seeded, times, unit } from "../harness/numbers.js";
import { environment } from "../harness/pbr.js";
import { built, frame, pause, Picture, settle } from "../harness/render.js";

/** The two ways to draw with a graph: as a node material of its own, or on a stock material. */
export const HOSTS = ["ours", "hosted"];

const [AROUND, ACROSS] = [64, 24];
const [MAJOR, MINOR] = [1.1, 0.5];

function ringAt(u, v) {
    const [around, across] = [2 * Math.PI * u, 2 * Math.PI * v];
    const normal = [Math.cos(across) * Math.cos(around), Math.sin(across), Math.cos(across) * Math.sin(around)];
    return {
        position: [
            MAJOR * Math.cos(around) + MINOR * normal[0],
            MINOR * normal[1],
            MAJOR * Math.sin(around) + MINOR * normal[2],
        ],
        normal,
    };
}

const transformed = (point, matrix) => B.Vector3.TransformCoordinates(B.Vector3.FromArray(point), matrix).asArray();

export function plainMaterial(scene, color, settings = {}) {
    return Object.assign(
        new B.PBRMaterial("plain", scene),
        { albedoColor: new B.Color3(...color), metallic: 0, roughness: 0.8 },
        settings,
    );
}

export class Stage {
    /** For a ready-made material: what it is to be made with. */
    options = {};
    /** Each runs before each of the last frames, with how many are still to come. */
    motions = [];
    frames = 0;
    meshes = [];

    constructor(engine, kind, isStock, sceneOptions) {
        const scene = new B.Scene(engine, sceneOptions);
        Object.assign(scene, {
            useConstantAnimationDeltaTime: true,
            useRightHandedSystem: !!sceneOptions.isRightHanded,
        });
        // Babylon would sort by material, and ours is made later than the stock one.
        scene.setRenderingOrder(0, (a, b) => a.getMesh().uniqueId - b.getMesh().uniqueId);
        scene.clearColor.set(0.1, 0.12, 0.2, 1);
        this.sky = sceneOptions.hasNoEnvironment ? null : environment(scene);
        /** Everything stands around this place. */
        const center = B.Vector3.FromArray(sceneOptions.center ?? [0, 0, 0]);
        const at = (x, y, z) => center.add(new B.Vector3(x, y, z));
        const camera = Object.assign(new B.FreeCamera("camera", at(0.25, 3, -4), scene), {
            minZ: 0.5,
            maxZ: 30,
            target: at(0, -0.25, 0),
        });
        const sun = Object.assign(new B.DirectionalLight("sun", new B.Vector3(0.5, -1, 0.2), scene), {
            intensity: 2.5,
            shadowFrustumSize: 10,
            shadowMinZ: 1,
            shadowMaxZ: 14,
            position: at(-3, 6, -1.25),
        });
        const floor = Object.assign(B.MeshBuilder.CreateGround("floor", { width: 9, height: 9 }, scene), {
            position: at(0, -1, 0),
        });
        const post = Object.assign(B.MeshBuilder.CreateBox("post", { width: 0.4, height: 3, depth: 1.25 }, scene), {
            position: at(-2, 0.5, -0.75),
        });
        floor.material = plainMaterial(scene, [0.5, 0.5, 0.45]);
        post.material = plainMaterial(scene, [0.8, 0.1, 0.1]);
        const mesh = Object.assign(new B.Mesh("subject", scene), { position: at(0, 0, 0) });
        Object.assign(this, {
            engine,
            scene,
            kind,
            isStock,
            at,
            camera,
            sun,
            floor,
            post,
            mesh,
            material: kind.stock(scene),
        });
        this.meshes.push(mesh);
    }

    /**
     * The ring, stretched along each axis. For the stock material its vertices are moved by hand, and its frame is
     * found by differences.
     */
    shape(stretch = [1, 1, 1]) {
        const { move, moveInWorld, paintAt } = this.isStock
            ? { ...this.kind, paintAt: undefined }
            : { paintAt: this.kind.paintAt };
        // Only the place within a wavelength matters, and it keeps its digits.
        const world = this.mesh
            .computeWorldMatrix(true)
            .clone()
            .setTranslation(this.mesh.position.subtract(this.at(0, 0, 0)));
        const toLocal = world.clone().invert();
        const pointAt = (u, v, isVertex) => {
            const { position, normal } = ringAt(u, v);
            const rest = position.map((x, i) => x * stretch[i]);
            if (moveInWorld) return transformed(moveInWorld(transformed(rest, world)), toLocal);
            return move?.(rest, unit(normal.map((x, i) => x / stretch[i])), [u, v], isVertex) ?? rest;
        };
        const uvs = range((AROUND + 1) * (ACROSS + 1)).map((i) => [
            (i % (AROUND + 1)) / AROUND,
            Math.floor(i / (AROUND + 1)) / ACROSS,
        ]);
        const step = 1e-3;
        const slopes = uvs.map(([u, v]) => [
            minus(pointAt(u + step, v), pointAt(u - step, v)),
            minus(pointAt(u, v + step), pointAt(u, v - step)),
        ]);
        const corners = [0, 1, AROUND + 1, 1, AROUND + 2, AROUND + 1];
        return Object.assign(new B.VertexData(), {
            positions: uvs.flatMap(([u, v]) => pointAt(u, v, true)),
            normals: slopes.flatMap(([alongU, alongV]) => times(unit(cross(alongU, alongV)), -1)),
            tangents: this.hasTangents ? slopes.flatMap(([, alongV]) => [...unit(alongV), 1]) : null,
            uvs: uvs.flat(),
            colors: paintAt ? uvs.flatMap(([u, v]) => paintAt(u, v)) : null,
            indices: range(AROUND * ACROSS).flatMap((cell) =>
                corners.map((corner) => cell + Math.floor(cell / AROUND) + corner),
            ),
        });
    }

    /** A value for each vertex, from its uv. */
    perVertex(valueAt) {
        const uvs = this.mesh.getVerticesData("uv");
        return range(uvs.length / 2).flatMap((i) => valueAt(uvs[2 * i], uvs[2 * i + 1]));
    }

    animate(frames, motion) {
        this.frames = Math.max(this.frames, frames);
        this.motions.push(motion);
    }
}

function readCanvas(engine) {
    const canvas = engine.getRenderingCanvas();
    const context = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
    context.fillRect(0, 0, canvas.width, canvas.height);
    context.setTransform(1, 0, 0, -1, 0, canvas.height);
    context.drawImage(canvas, 0, 0);
    const { data, width, height } = context.getImageData(0, 0, canvas.width, canvas.height);
    return new Picture(
        Float32Array.from(data, (byte) => byte / 255),
        width,
        height,
    );
}

/**
 * Draws the stage with some features: with "ours", with our graph "hosted" by the stock material, with "stock", or with
 * the subject "hidden".
 */
export async function shoot(engine, kind, features, side) {
    const sceneOptions = Object.assign({}, ...features.map((feature) => feature.sceneOptions));
    // On WebGPU a shader keeps to the kind of origin that it was made under.
    const forgetShaders = () => sceneOptions.useFloatingOrigin && engine.isWebGPU && engine.releaseEffects();
    forgetShaders();
    // Babylon asks the newest engine what is supported.
    B.EngineStore.Instances.sort((a, b) => Number(a === engine) - Number(b === engine));
    const stage = new Stage(engine, kind, !HOSTS.includes(side), sceneOptions);
    const { scene, mesh } = stage;
    const { random } = Math;
    try {
        for (const { before } of features) before?.(stage);
        stage.shape().applyToMesh(mesh, true);
        if (side === "ours") stage.material = await built(kind.ours(stage.material, scene, stage.options));
        if (side === "hosted") await built(S.applySurface(stage.material, kind.hosted(stage.material, scene)).graph);
        mesh.material = stage.material;
        for (const { apply } of features) {
            // Ambient occlusion draws its own noise.
            Math.random = seeded(1);
            apply?.(stage);
        }
        if (side === "hidden") for (const one of stage.meshes) one.isVisible = false;
        await settle(scene, undefined, 2000).catch((fault) => Promise.reject(new Error(`${side}: ${fault.message}`)));
        for (let left = stage.frames; left >= 0; left--) {
            for (const motion of stage.motions) motion(left);
            frame(scene);
        }
        const picture = readCanvas(engine);
        // WebGPU reports its errors late.
        engine._device?.pushErrorScope("validation");
        await Promise.all([engine._device?.popErrorScope(), engine._device?.queue.onSubmittedWorkDone()]);
        await pause();
        return picture;
    } finally {
        Math.random = random;
        scene.dispose();
        forgetShaders();
        engine.useReverseDepthBuffer = false;
    }
}
