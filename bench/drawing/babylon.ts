import * as B from "@babylonjs/core";
import { frame, settle } from "../../test/harness/render.js";

/** One variant of an effect, drawn into a target of its own. */
export interface Drawing {
    /** Resolves once it is compiled and has been drawn. */
    load(geometry: B.VertexData, side: number): Promise<void>;
    draw(): void;
    /** Waits for the GPU, by reading a pixel back. */
    finish(): Promise<unknown>;
    /** RGBA from 0 to 255, bottom row first. */
    picture(): Promise<ArrayLike<number>>;
}

export type Variant = (engine: B.AbstractEngine) => Drawing | Promise<Drawing>;

/** A scene that looks straight down on a grid. */
export function topView(engine: B.AbstractEngine): B.Scene {
    const scene = new B.Scene(engine);
    const camera = new B.FreeCamera("camera", new B.Vector3(0, 5, 0), scene);
    camera.rotation.x = Math.PI / 2;
    Object.assign(camera, {
        mode: B.Camera.ORTHOGRAPHIC_CAMERA,
        orthoLeft: -1,
        orthoRight: 1,
        orthoBottom: -1,
        orthoTop: 1,
        minZ: 1,
        maxZ: 10,
    });
    return scene;
}

export const sun = (scene: B.Scene) =>
    Object.assign(new B.DirectionalLight("sun", new B.Vector3(0.4, -1, 0.3), scene), { intensity: 2 });

export class BabylonDrawing implements Drawing {
    readonly scene: B.Scene;
    readonly mesh: B.Mesh;

    constructor(engine: B.AbstractEngine, material: (scene: B.Scene) => B.Material) {
        this.scene = topView(engine);
        this.mesh = Object.assign(new B.Mesh("grid", this.scene), { material: material(this.scene) });
    }

    protected get target(): B.RenderTargetTexture {
        return this.scene.activeCamera.outputRenderTarget;
    }

    async load(geometry: B.VertexData, side: number) {
        const camera = this.scene.activeCamera;
        camera.outputRenderTarget?.dispose();
        camera.outputRenderTarget = new B.RenderTargetTexture("picture", side, this.scene);
        geometry.applyToMesh(this.mesh);
        await settle(this.scene);
    }

    draw() {
        frame(this.scene);
    }

    finish() {
        return this.target.readPixels(0, 0, null, true, false, 0, 0, 1, 1);
    }

    async picture() {
        return (await this.target.readPixels()) as Uint8Array;
    }
}

export const babylon =
    (material: (scene: B.Scene) => B.Material): Variant =>
    (engine) =>
        new BabylonDrawing(engine, material);
