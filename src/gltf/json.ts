/** The parts of a glTF's JSON that the import reads. */
type Attributes = Record<string, number | undefined>;

export interface GltfItem {
    name?: string;
    extras?: unknown;
}

export interface GltfPrimitive extends GltfItem {
    attributes?: Attributes;
    material?: number;
    extensions?: { KHR_draco_mesh_compression?: { attributes?: Attributes } };
}

export interface GltfJson {
    asset?: { generator?: string };
    scenes?: GltfItem[];
    nodes?: (GltfItem & { mesh?: number; children?: number[] })[];
    meshes?: (GltfItem & { primitives?: GltfPrimitive[] })[];
    materials?: GltfItem[];
}

/** As Babylon's loader names it. */
export const materialName = ({ materials }: GltfJson, index: number): string =>
    materials?.[index]?.name || `material${index}`;

export const isFromGltfpack = ({ asset }: GltfJson): boolean => /^gltfpack/.test(asset?.generator ?? "");
