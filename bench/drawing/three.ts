/** Draws three.js TSL nodes with the same grid, view and target as the Babylon variants. */
import type { RawTexture } from "@babylonjs/core";
import * as THREE from "three/webgpu";
import type { Variant } from "./babylon.js";

const ATTRIBUTES = {
    position: ["positions", 3],
    normal: ["normals", 3],
    tangent: ["tangents", 4],
    uv: ["uvs", 2],
    color: ["colors", 4],
};
const renderers = new Map();

async function rendererFor(isWebGPU: boolean) {
    if (!renderers.has(isWebGPU))
        renderers.set(isWebGPU, await new THREE.WebGPURenderer({ forceWebGL: !isWebGPU }).init());
    const renderer = renderers.get(isWebGPU);
    if (isWebGPU && !renderer.backend.isWebGPUBackend) throw new Error("three.js fell back to WebGL.");
    return renderer;
}

export function threeTexture(texture: RawTexture) {
    const { width, height, generateMipMaps } = texture.getInternalTexture();
    const wrap = texture.wrapU ? THREE.RepeatWrapping : THREE.ClampToEdgeWrapping;
    return Object.assign(new THREE.DataTexture(texture.metadata, width, height), {
        wrapS: wrap,
        wrapT: wrap,
        magFilter: THREE.LinearFilter,
        minFilter: generateMipMaps ? THREE.LinearMipmapLinearFilter : THREE.LinearFilter,
        generateMipmaps: generateMipMaps,
        needsUpdate: true,
    });
}

/** `nodes` gives a NodeMaterial's `positionNode` and `fragmentNode`. */
export const three =
    (nodes: () => object): Variant =>
    async ({ isWebGPU }) => {
        const renderer = await rendererFor(isWebGPU);
        const mesh = new THREE.Mesh(
            undefined,
            Object.assign(new THREE.NodeMaterial(), nodes(), { side: THREE.DoubleSide }),
        );
        const scene = new THREE.Scene().add(mesh);
        const target = new THREE.RenderTarget();
        // From below, because three.js is right-handed.
        const camera = new THREE.OrthographicCamera(-1, 1, 1, -1, 1, 10);
        camera.position.y = -5;
        camera.rotation.x = Math.PI / 2;
        const read = (side: number) => renderer.readRenderTargetPixelsAsync(target, 0, 0, side, side);
        const draw = () => {
            renderer.setRenderTarget(target);
            renderer.render(scene, camera);
        };
        return {
            draw,
            async load(data, side) {
                mesh.geometry.dispose();
                mesh.geometry = new THREE.BufferGeometry().setIndex(new THREE.BufferAttribute(data.indices, 1));
                for (const [name, [key, width]] of Object.entries(ATTRIBUTES)) {
                    if (data[key]) mesh.geometry.setAttribute(name, new THREE.BufferAttribute(data[key], width));
                }
                target.setSize(side, side);
                draw();
                await read(1);
            },
            async finish() {
                // On WebGL, three.js's own read-back polls once a display frame, which would count against it.
                const { gl } = renderer.backend;
                return gl ? gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4)) : read(1);
            },
            async picture() {
                const [bytes, side] = [await read(target.width), target.width];
                if (!isWebGPU) return bytes;
                // WebGPU gives the top row first.
                const stride = 4 * side;
                return bytes.map((_, i) => bytes[(side - 1 - Math.floor(i / stride)) * stride + (i % stride)]);
            },
        };
    };
