import { Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.pure.js";
import type { AbstractMesh, Mesh } from "../babylon/types.js";
import type { OffsetBounds, Offsets } from "./offsetBounds.js";

const toLocal = new Matrix();
const [low, high] = [new Float64Array(3), new Float64Array(3)];

/** The power of two that no axis of some matrices is longer than. */
function scalePowerOf(matrices: ArrayLike<number>, count: number): number {
    let largest = 0;
    for (let at = 0; at < 16 * count; at += 4) {
        if (at % 16 !== 12)
            largest = Math.max(largest, matrices[at] ** 2 + matrices[at + 1] ** 2 + matrices[at + 2] ** 2);
    }
    return Math.ceil(Math.log2(largest) / 2 - 1e-6) | 0;
}

/** Keeps one mesh's bounding box around its displaced vertices, for culling and for fitting shadow maps. */
export class GrownBounds {
    private readonly rest = { minimum: new Vector3(), maximum: new Vector3() };
    private readonly grown = { minimum: new Vector3(NaN, NaN, NaN), maximum: new Vector3() };
    private offsets?: Offsets | null;
    private radius = NaN;
    private placement = -1;
    private instancePower = 0;
    private forcesSelection = false;
    private unsorted?: AbstractMesh[];

    constructor(private readonly mesh: AbstractMesh) {}

    update(bounds: OffsetBounds): void {
        const { mesh } = this;
        this.leaveOctree(mesh.getScene().selectionOctree?.dynamicContent);
        const unplaced = bounds.whereverPlaced(mesh.geometry!);
        if (unplaced && unplaced === this.offsets && this.isAsLeft()) return;

        const wasReplaced = this.adoptNewBounds();
        const world = mesh.computeWorldMatrix();
        const offsets = unplaced ?? bounds.of(mesh.geometry!, scalePowerOf(world.m, 1) + this.instancePower);
        // Babylon culls the parts of a mesh by boxes of their own.
        this.forceSelection(!offsets || mesh.subMeshes.length > 1);
        const hasMoved = world.updateFlag !== this.placement && !!offsets?.hasWorldPart;
        if (wasReplaced || hasMoved || offsets !== this.offsets) this.grow(offsets, world);
    }

    restore(): void {
        this.adoptNewBounds();
        this.forceSelection(false);
        const listed = this.unsorted?.indexOf(this.mesh) ?? -1;
        if (listed >= 0) this.unsorted!.splice(listed, 1);
        this.grow(null, this.mesh.getWorldMatrix());
    }

    /**
     * A quick look, for thousands of meshes in each frame. Refreshed bounds lack the offset, and so have another
     * radius.
     */
    private isAsLeft(): boolean {
        const { mesh } = this;
        return (
            mesh.getBoundingInfo().boundingSphere.radius === this.radius &&
            mesh.subMeshes.length > 1 === this.forcesSelection
        );
    }

    /** Bounds that are not the ones last written here were refreshed by Babylon or the user, and are the new rest. */
    private adoptNewBounds(): boolean {
        const { minimum, maximum } = this.mesh.getBoundingInfo();
        if (minimum.equals(this.grown.minimum) && maximum.equals(this.grown.maximum)) return false;
        this.rest.minimum.copyFrom(minimum);
        this.rest.maximum.copyFrom(maximum);
        const mesh = this.mesh as Mesh;
        const matrices =
            mesh.hasThinInstances && (mesh.getVertexBuffer("world0")?.getData() as Float32Array | undefined);
        this.instancePower = matrices ? scalePowerOf(matrices, mesh.thinInstanceCount) : 0;
        return true;
    }

    /** An octree sorts meshes by the bounds that they had when it was built, apart from those on this list. */
    private leaveOctree(unsorted: AbstractMesh[] | undefined): void {
        if (unsorted === this.unsorted) return;
        this.unsorted = unsorted;
        unsorted?.push(this.mesh);
    }

    private forceSelection(isForced: boolean): void {
        if (isForced === this.forcesSelection || (isForced && this.mesh.alwaysSelectAsActiveMesh)) return;
        this.mesh.alwaysSelectAsActiveMesh = this.forcesSelection = isForced;
    }

    private grow(offsets: Offsets | null, world: Matrix): void {
        const { mesh, rest, grown } = this;
        this.offsets = offsets;
        this.placement = world.updateFlag;
        low.fill(0);
        high.fill(0);
        if (offsets) this.reachInLocalSpace(offsets, world);
        grown.minimum
            .copyFrom(rest.minimum)
            .addInPlaceFromFloats(Math.min(0, low[0]), Math.min(0, low[1]), Math.min(0, low[2]));
        grown.maximum
            .copyFrom(rest.maximum)
            .addInPlaceFromFloats(Math.max(0, high[0]), Math.max(0, high[1]), Math.max(0, high[2]));
        mesh.getBoundingInfo().reConstruct(grown.minimum, grown.maximum, world);
        this.radius = mesh.getBoundingInfo().boundingSphere.radius;
    }

    /** Fills `low` and `high`. It runs for each moving mesh in each frame, so it makes no objects. */
    private reachInLocalSpace({ local, world, localRadius }: Offsets, matrix: Matrix): void {
        // Bones and thin instances turn a local offset any way.
        const isTurned = this.mesh.hasThinInstances || !!this.mesh.skeleton;
        const radius = localRadius * 2 ** this.instancePower;
        matrix.invertToRef(toLocal);
        for (let axis = 0; axis < 3; axis++) {
            low[axis] = isTurned ? -radius : local[axis][0];
            high[axis] = isTurned ? radius : local[axis][1];
            for (let from = 0; from < 3; from++) {
                const factor = toLocal.m[4 * from + axis];
                low[axis] += factor * world[from][factor < 0 ? 1 : 0];
                high[axis] += factor * world[from][factor < 0 ? 0 : 1];
            }
        }
    }
}
