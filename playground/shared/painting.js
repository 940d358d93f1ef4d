/** Vertex paint: red, green and blue each put one layer down. */
import { colorVertices } from "./meshes.js";
import { mix, smoothstep } from "./noise.js";

/**
 * `paintAt(position)` gives red, green and blue for a vertex in local space. Without it the mesh keeps the paint it
 * has.
 */
export function makePaintable(mesh, paintAt) {
    const own = mesh.getVerticesData("color");
    const kept = (_, i) => [0, 1, 2].map((channel) => own?.[(own.length / mesh.getTotalVertices()) * i + channel] ?? 0);
    colorVertices(mesh, paintAt ?? kept);
    mesh.hasVertexAlpha = false;
    mesh.metadata = { ...mesh.metadata, isPaintable: true };
}

/** Keeps a mesh's paint over reloads, for as long as the tab is open. */
export function keepPaint(mesh) {
    const key = `surface-blocks paint: ${mesh.name}`;
    const kept = JSON.parse(sessionStorage.getItem(key));
    if (kept?.length === 4 * mesh.getTotalVertices()) mesh.updateVerticesData("color", Float32Array.from(kept));
    const { onPrePointerObservable } = mesh.getScene();
    onPrePointerObservable.add(() => sessionStorage.setItem(key, JSON.stringify([...mesh.getVerticesData("color")])), BABYLON.PointerEventTypes.POINTERUP);
}

function dab(mesh, centre, { channel, radius }) {
    const [positions, colors] = ["position", "color"].map((kind) => mesh.getVerticesData(kind));
    const point = new BABYLON.Vector3();
    for (let i = 0; i < positions.length / 3; i++) {
        BABYLON.Vector3.TransformCoordinatesToRef(point.fromArray(positions, 3 * i), mesh.getWorldMatrix(), point);
        const flow = 0.16 * smoothstep(radius, 0, BABYLON.Vector3.Distance(point, centre));
        for (let c = 0; c < 3; c++) colors[4 * i + c] = mix(colors[4 * i + c], Number(c === channel), flow);
    }
    mesh.updateVerticesData("color", colors);
}

/** A drag that starts on a paintable mesh paints it, and any other turns the camera. A channel of -1 erases. */
export function paintWithPointer(scene, brush) {
    const { POINTERDOWN, POINTERMOVE, POINTERUP } = BABYLON.PointerEventTypes;
    let isPainting = false;
    scene.onPrePointerObservable.add((info) => {
        const starts = info.type === POINTERDOWN && info.event.button === 0;
        if (info.type === POINTERUP) isPainting = false;
        if (!starts && !(isPainting && info.type === POINTERMOVE)) return;
        const { pickedMesh, pickedPoint } = scene.pick(info.localPosition.x, info.localPosition.y, (mesh) => mesh.isEnabled() && mesh.metadata?.isPaintable);
        if (pickedMesh) dab(pickedMesh, pickedPoint, brush);
        isPainting ||= !!pickedMesh;
        info.skipOnPointerObservable = isPainting;
    });
}
