import type { GPUPicker } from "@babylonjs/core/Collisions/gpuPicker.js";
import type { InstancedMesh } from "@babylonjs/core/Meshes/instancedMesh.pure.js";
import type { VolumetricLightScatteringPostProcess } from "@babylonjs/core/PostProcesses/volumetricLightScatteringPostProcess.js";
import { clearPassMaterial, materialOf, subMaterialsOf } from "../babylon/meshes.js";
import { isBuilt } from "../babylon/nodeMaterial.js";
import { depthRenderersOf, passIdOf } from "../babylon/renderers.js";
import type { AbstractMesh, Material, NodeMaterial, Scene } from "../babylon/types.js";
import type { Build } from "../graph/emit/build.js";
import { provideSlopes } from "./fittedSlopes.js";
import { GrownBounds } from "./grownBounds.js";
import { wornAs } from "../graph/query/hosts.js";
import { OffsetBounds } from "./offsetBounds.js";
import { depthPass, layerPass, lightShaftsPass, type Pass, PICKING_PASS, shadowPass } from "./passes.js";
import { SubMeshPasses } from "./subMeshPasses.js";

/** How a material differs from what Babylon's own passes would draw. Each takes in those before it. */
export enum Difference {
    Emission,
    Outline,
    Vertices,
}

interface TrackedMaterial {
    readonly build: Build;
    readonly worn: Material;
    offsets?: OffsetBounds;
    difference: Difference;
}

interface TrackedMesh {
    readonly material: NodeMaterial;
    bounds?: GrownBounds;
    subMeshPasses?: SubMeshPasses;
    frame: number;
}

const trackers = new WeakMap<Scene, DisplacedMeshTracker>();

/**
 * Watches one scene while it has materials that Babylon's own passes would draw wrongly, and keeps its passes and
 * bounds in step with them.
 */
export class DisplacedMeshTracker {
    readonly pickers = new Set<GPUPicker>();
    /** By render pass id. */
    private readonly passes = new Map<number, Pass>();
    private readonly shadowDefines = new Map<number, readonly string[]>();
    /** The ids of the passes that draw a mesh with a shader of their own unless they are given a material. */
    private substitutable: number[] = [];
    /** By the material that meshes wear. */
    private readonly materials = new Map<Material, TrackedMaterial>();
    private readonly meshes = new Map<AbstractMesh, TrackedMesh>();
    private observers?: { remove(): void }[];
    private frame = -1;
    /** How many meshes have been followed in this frame. */
    private followed = 0;
    private passesSeen = 0;

    static of(scene: Scene): DisplacedMeshTracker {
        if (!trackers.has(scene)) trackers.set(scene, new DisplacedMeshTracker(scene));
        return trackers.get(scene)!;
    }

    private constructor(private readonly scene: Scene) {}

    add(build: Build, difference: Difference): void {
        const worn = wornAs(build.material);
        const known = this.materials.get(worn);
        if (known) return void (known.difference = Math.max(known.difference, difference));
        this.materials.set(worn, { build, worn, difference });
        this.observers ??= [
            this.scene.onBeforeRenderTargetsRenderObservable.add(() => this.update()),
            this.scene.onAfterRenderObservable.add(
                () => this.substitutable.length && this.meshes.forEach(({ subMeshPasses }) => subMeshPasses?.clear()),
            ),
        ];
        // First, since the build's end forgets the meshes.
        const disposal = worn.onDisposeObservable.add(() => this.takeOffMeshes(worn), undefined, true);
        build.onEnd(() => {
            disposal.remove();
            this.materials.delete(worn);
            if (this.materials.size) return;
            for (const observer of this.observers ?? []) observer.remove();
            this.observers = undefined;
            for (const mesh of this.meshes.keys()) this.release(mesh);
        });
    }

    /** The graph that moves the vertices of meshes that wear a material, if any does. */
    moverOf(worn: Material | null): Material | undefined {
        const tracked = this.materials.get(worn!);
        return tracked?.difference === Difference.Vertices ? tracked.build.material : undefined;
    }

    noteShadowPass(id: number, defineLines: readonly string[]): void {
        const known = this.shadowDefines.get(id);
        if (known?.length === defineLines.length && known.every((line, i) => line === defineLines[i])) return;
        this.shadowDefines.set(id, defineLines);
        this.passes.set(id, shadowPass(defineLines));
    }

    currentPass(): Pass | undefined {
        const id = this.scene.getEngine().currentRenderPassId;
        if (this.pickers.size) for (const picker of this.pickers) if (passIdOf(picker) === id) return PICKING_PASS;
        return this.passes.get(id);
    }

    private update(): void {
        if (this.frame === this.scene.getFrameId()) return;
        this.frame = this.scene.getFrameId();
        this.forgetEndedPasses();
        this.findNewPasses();
        const { meshes } = this.scene;
        let worn: Material | null | undefined;
        let tracked: TrackedMaterial | undefined;
        this.followed = 0;
        for (let i = 0; i < meshes.length; i++) {
            const mesh = meshes[i];
            if (!mesh.isVisible || !mesh.isEnabled()) continue;
            // Meshes in a row often share a material.
            if (mesh.material !== worn) tracked = this.readyMaterialOf(mesh);
            worn = mesh.material;
            if (!tracked || !mesh.geometry || !mesh.subMeshes) continue;
            this.follow(mesh, tracked);
            // An instance is drawn by its source, which may be hidden itself.
            if (this.substitutable.length && mesh.isAnInstance)
                this.follow((mesh as InstancedMesh).sourceMesh, tracked);
        }
        if (this.followed < this.meshes.size) this.meshes.forEach(this.releaseIfGone, this);
    }

    private readyMaterialOf(mesh: AbstractMesh): TrackedMaterial | undefined {
        const tracked = this.trackedMaterialOf(mesh);
        return tracked && isBuilt(tracked.build.material) ? tracked : undefined;
    }

    /** Of a mesh's materials, the one that differs most. */
    private trackedMaterialOf(mesh: AbstractMesh): TrackedMaterial | undefined {
        const material = materialOf(mesh);
        const subMaterials = subMaterialsOf(material);
        if (!subMaterials) return this.materials.get(material!);
        return subMaterials
            .flatMap((one) => this.materials.get(one!) ?? [])
            .sort((a, b) => b.difference - a.difference)[0];
    }

    /**
     * Babylon forgets that a mesh wears a material once a pass that drew with it ends, and would leave it on when
     * disposed.
     */
    private takeOffMeshes(material: Material): void {
        for (const mesh of this.meshes.keys())
            if (mesh.material === material && !mesh.isAnInstance) mesh.material = null;
    }

    private forgetEndedPasses(): void {
        const living = this.scene.getEngine().getRenderPassNames();
        for (const id of this.passes.keys()) {
            if (living[id] !== undefined) continue;
            this.substitutable = this.substitutable.filter((other) => other !== id);
            this.passes.delete(id);
            this.shadowDefines.delete(id);
        }
        for (const picker of this.pickers) if (passIdOf(picker) === undefined) this.pickers.delete(picker);
    }

    private findNewPasses(): void {
        const { length } = this.scene.getEngine().getRenderPassNames();
        if (length === this.passesSeen) return;
        this.passesSeen = length;
        const addPass = (id: number, create: () => Pass): void => {
            if (this.passes.has(id)) return;
            this.passes.set(id, create());
            this.substitutable.push(id);
        };
        for (const renderer of depthRenderersOf(this.scene))
            addPass(renderer.getDepthMap().renderPassId, () => depthPass(renderer));
        for (const shafts of this.scene.postProcesses as VolumetricLightScatteringPostProcess[]) {
            if (shafts.getClassName() === "VolumetricLightScatteringPostProcess")
                addPass(shafts.getPass().renderPassId, () => lightShaftsPass(shafts));
        }
        for (const layer of this.scene.effectLayers ?? []) {
            if (/^(Glow|Highlight)Layer$/.test(layer.getEffectName()))
                addPass(layer.mainTexture.renderPassId, () => layerPass(layer));
        }
    }

    private follow(mesh: AbstractMesh, ofMaterial: TrackedMaterial): void {
        const { build, worn, difference } = ofMaterial;
        let tracked = this.meshes.get(mesh);
        if (tracked?.material !== build.material) {
            this.release(mesh);
            this.meshes.set(mesh, (tracked = { material: build.material, frame: -1 }));
        }
        if (tracked.frame === this.frame) return;
        tracked.frame = this.frame;
        this.followed++;
        // A level of detail is culled by its master's bounds.
        if (difference === Difference.Vertices && !mesh.isBlocked)
            (tracked.bounds ??= new GrownBounds(mesh)).update((ofMaterial.offsets ??= OffsetBounds.of(build)));
        // A frozen material is not asked whether it is ready, which is when slopes are otherwise refitted.
        if (worn.isFrozen) provideSlopes(build, mesh);
        if (this.substitutable.length && !mesh.isAnInstance) this.substitute(mesh, tracked);
    }

    /** The graph that draws a mesh in a pass, where Babylon's own shader would draw it wrongly. */
    private drawerOf(worn: Material, passId: number, mesh: AbstractMesh): Material | undefined {
        const [tracked, pass] = [this.materials.get(worn), this.passes.get(passId)];
        if (!tracked || !pass || !this.substitutable.includes(passId)) return undefined;
        const differs = tracked.difference > Difference.Emission || !!pass.showsEmission;
        return differs && !pass.leavesAlone?.(mesh) ? tracked.build.material : undefined;
    }

    private substitute(mesh: AbstractMesh, tracked: TrackedMesh): void {
        if (subMaterialsOf(mesh.material)) {
            if (!tracked.subMeshPasses) this.takeOutOfPasses(mesh, tracked.material);
            (tracked.subMeshPasses ??= new SubMeshPasses(mesh, (worn, passId) =>
                this.drawerOf(worn, passId, mesh),
            )).attach();
            return;
        }
        tracked.subMeshPasses = void tracked.subMeshPasses?.detach();
        for (const id of this.substitutable) {
            if (!mesh.getMaterialForRenderPass(id) && this.drawerOf(wornAs(tracked.material), id, mesh))
                mesh.setMaterialForRenderPass(id, tracked.material);
        }
    }

    private releaseIfGone({ frame, material }: TrackedMesh, mesh: AbstractMesh): void {
        if (frame !== this.frame && (mesh.isDisposed() || this.trackedMaterialOf(mesh)?.build.material !== material))
            this.release(mesh);
    }

    private release(mesh: AbstractMesh): void {
        const tracked = this.meshes.get(mesh);
        this.meshes.delete(mesh);
        tracked?.subMeshPasses?.detach();
        if (!tracked || mesh.isDisposed()) return;
        tracked.bounds?.restore();
        this.takeOutOfPasses(mesh, tracked.material);
    }

    private takeOutOfPasses(mesh: AbstractMesh, material: Material): void {
        for (const id of this.substitutable)
            if (mesh.getMaterialForRenderPass(id) === material) clearPassMaterial(mesh, id);
    }
}

/** Calls `picker.setPickingList(meshes)`, so that displaced meshes are picked where they are drawn. */
export function setDisplacedPickingList(picker: GPUPicker, meshes: readonly AbstractMesh[]): void {
    if (picker.enableDepthPicking)
        throw new Error("setDisplacedPickingList: displaced meshes cannot be picked with enableDepthPicking on.");
    const tracker = meshes.length ? DisplacedMeshTracker.of(meshes[0].getScene()) : undefined;
    tracker?.pickers.add(picker);
    const entryOf = (mesh: AbstractMesh): Parameters<GPUPicker["addPickingList"]>[0][number] => {
        const material = tracker!.moverOf(mesh.material);
        return material ? { mesh, material: material as never } : mesh;
    };
    picker.setPickingList(meshes.map(entryOf));
}
