import type { Geometry } from "@babylonjs/core/Meshes/geometry.js";
import type { VertexArray } from "../geometry/weld.js";
import type { Range } from "../shader/node.js";

const facts = new WeakMap<Geometry, GeometryFacts>();

/** What has been worked out from a geometry's vertex data, kept until that data changes. */
export class GeometryFacts {
    private readonly known = new Map<string, { sources: readonly string[]; value: unknown }>();
    private indices: unknown;

    static of(geometry: Geometry): GeometryFacts {
        const found = facts.get(geometry) ?? new GeometryFacts(geometry);
        // Freeing the cached data empties the indices, and changes nothing that is drawn.
        if (found.indices !== geometry._indices && geometry._indices.length) found.known.clear();
        found.indices = geometry._indices;
        return found;
    }

    private constructor(readonly geometry: Geometry) {
        facts.set(geometry, this);
        // The public onGeometryUpdated is one slot, and the user's.
        const notifier = geometry as unknown as { _notifyUpdate(kind?: string): void };
        const notify = notifier._notifyUpdate.bind(geometry);
        notifier._notifyUpdate = (kind): void => {
            for (const [key, { sources }] of this.known) if (!kind || sources.includes(kind)) this.known.delete(key);
            notify(kind);
        };
    }

    get<T>(key: string): T | undefined {
        return this.known.get(key)?.value as T | undefined;
    }

    /** Keeps a value until one of the attributes that it came from changes. */
    keep<T>(key: string, sources: readonly string[], value: T): T {
        this.known.set(key, { sources, value });
        return value;
    }

    read(attribute: string): VertexArray | undefined {
        const values = this.geometry.getVerticesData(attribute);
        return values ? { values, width: this.geometry.getVertexBuffer(attribute)!.getSize() } : undefined;
    }

    /** The range of each component. Colours are 0 to 1, which also covers the ones that a mesh lacks. */
    extent(attribute: string): Range[] {
        return this.get(`extent of ${attribute}`) ?? this.keep(`extent of ${attribute}`, [attribute], this.measure(attribute));
    }

    private measure(attribute: string): Range[] {
        const { values, width } = this.read(attribute) ?? { values: [], width: 0 };
        return [0, 1, 2, 3].map((component) => {
            if (component >= width) return [0, 1];
            let [low, high] = [Infinity, -Infinity];
            for (let i = component; i < values.length; i += width) {
                low = Math.min(low, values[i]);
                high = Math.max(high, values[i]);
            }
            return [low, high];
        });
    }
}
