import { add, type Float, max, mix, mul, sub, sum, type Value, type Vec } from "../../shader/maths.js";
import type { Masking } from "./blendModes.js";
import { BARE, type LayerReader, type Property } from "./layerReader.js";

/**
 * Each layer's share: its own mask, times what the layers above it leave. Layers that do not count neither show nor
 * cover.
 */
export function sharesOf(shown: Vec, covering: Vec, counts: (layer: number) => boolean = () => true): Vec {
    const shares: Float[] = [];
    let uncovered: Float = 1;
    for (let i = shown.length - 1; i >= 0; i--) {
        shares[i] = counts(i) ? mul(shown[i], uncovered) : 0;
        if (counts(i)) uncovered = mul(uncovered, sub(1, covering[i]));
    }
    return shares;
}

const supplies =
    (readers: readonly LayerReader[], property: Property) =>
    (i: number): boolean =>
        i === 0 || readers[i].has(property);

/** Each layer's height, sampled only where it matters. A layer with none has the one below. */
function heightsOf(readers: readonly LayerReader[], masking: Masking, wanted: readonly Property[]): Vec {
    const sources = readers.map((_, i) =>
        readers.slice(0, i + 1).findLastIndex((_below, j) => supplies(readers, "height")(j)),
    );
    const heights = readers.map((reader, i) => {
        const need = sum(masking.needsHeight.filter((_, other) => sources[other] === i));
        if (need === 0) return 0;
        // A height that is packed with other maps is sampled once, wherever any of them may be needed.
        const packed = wanted.filter(
            (property) => reader.imageOf(property) && reader.imageOf(property) === reader.imageOf("height"),
        );
        if (!packed.length) return reader.ifShown(need, ["height"], reader.read("height"), BARE.height)[0];
        reader.fetch(
            "height",
            add(
                need,
                ...packed.map((property) => sharesOf(masking.mayShow, masking.least, supplies(readers, property))[i]),
            ),
        );
        return reader.read("height")[0];
    });
    return sources.map((source) => heights[source]);
}

/**
 * A layer's property times its own factor, and those of the layers above it that have no such property of their own.
 */
function scaled(readers: readonly LayerReader[], masks: Vec, layer: number, property: Property): Vec {
    const factors = readers.map((reader, i): Value => {
        if (i === layer) return reader.factorOf(property);
        return i > layer && !reader.has(property) ? mix(1, reader.factorOf(property), masks[i]) : 1;
    });
    return factors.reduce<Vec>((value, factor) => mul(value, factor), readers[layer].read(property));
}

/** Sums the wanted properties over the layers. A layer's textures are sampled only where it shows. */
export function blendLayers(
    readers: readonly LayerReader[],
    masking: Masking,
    wanted: readonly Property[],
): { totals: Record<Property, Vec>; masks: Vec } {
    const masks = masking.masks(heightsOf(readers, masking, wanted));
    const totals: Record<Property, Vec> = { ...BARE };
    for (const property of wanted) totals[property] = mul(BARE[property], 0);

    readers.forEach((reader, i) => {
        const shareOf = (property: Property): Float => sharesOf(masks, masks, supplies(readers, property))[i];
        const added = (property: Property): Vec =>
            add(totals[property], mul(scaled(readers, masks, i, property), shareOf(property)));
        const textured = wanted.filter((property) => reader.imageOf(property));
        for (const property of wanted) if (!textured.includes(property)) totals[property] = added(property);
        if (!textured.length) return;
        const before = textured.flatMap((property) => totals[property]);
        const after = [
            ...reader.ifShown(max(...new Set(textured.map(shareOf))), textured, textured.flatMap(added), before),
        ];
        for (const property of textured) totals[property] = after.splice(0, BARE[property].length);
    });
    return { totals, masks };
}
