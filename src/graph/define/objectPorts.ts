/** Inputs that take more than numbers: an image source, or another of our blocks. */
import { ImageSourceBlock } from "@babylonjs/core/Materials/Node/Blocks/Dual/imageSourceBlock.pure.js";
import {
    NodeMaterialConnectionPointCompatibilityStates as Compatibility,
    NodeMaterialConnectionPointDirection as Direction,
} from "@babylonjs/core/Materials/Node/nodeMaterialBlockConnectionPoint.js";
import { NodeMaterialConnectionPointCustomObject } from "@babylonjs/core/Materials/Node/nodeMaterialConnectionPointCustomObject.js";
import { GetClass } from "@babylonjs/core/Misc/typeStore.js";
import type { Block, Port } from "../../babylon/types.js";
import type { DeclaredBlock } from "./declaredBlock.js";
import { Image, type TextureHolder } from "../emit/image.js";
import { isA } from "../query/links.js";
import type { PortDeclaration } from "./ports.js";

/** Takes an image source, or a value. */
class MapInput extends NodeMaterialConnectionPointCustomObject<ImageSourceBlock> {
    override checkCompatibilityState(output: Port): Compatibility {
        return this.acceptedConnectionPointTypes.includes(output.type)
            ? Compatibility.Compatible
            : super.checkCompatibilityState(output);
    }
}

const TAKES_IMAGES: Pick<PortDeclaration, "createPoint" | "receive"> = {
    createPoint: (name, owner) => new MapInput(name, owner, Direction.Input, ImageSourceBlock, "ImageSourceBlock"),
    receive: (feed, stage) => (feed.name === "source" ? Image.of(stage, feed.ownerBlock as TextureHolder) : undefined),
};

export const image = (doc: string): PortDeclaration<Image> => ({
    kind: "image",
    width: 0,
    doc,
    supplier: "an image source",
    ...TAKES_IMAGES,
});

/** An input that takes an image source as well as a value. */
export function map<V>(port: PortDeclaration<V>): PortDeclaration<V | Image | undefined> {
    return { ...port, kind: "map", isOptional: true, ...TAKES_IMAGES };
}

/** A whole description that one class of our blocks hands to another, with no shader code of its own. */
export function handedOver<V>(supplier: string, doc: string): PortDeclaration<V> {
    return {
        kind: "object",
        width: 0,
        doc,
        supplier,
        createPoint: (name, owner, direction) =>
            new NodeMaterialConnectionPointCustomObject(
                name,
                owner,
                direction,
                GetClass(`BABYLON.${supplier}`) as new () => Block,
                supplier,
            ),
        receive: ({ ownerBlock, name }, stage, read) =>
            isA(ownerBlock, supplier) ? (ownerBlock as DeclaredBlock).evaluate(stage, read)[name] : undefined,
    };
}
