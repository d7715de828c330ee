import { SharedPool } from '../core/shared-pool.ts';
import { WorkerClient } from '../core/workers/client.ts';
import type { Mesh } from '../world/mesh.ts';
import { buildMeshTree, countTriangles, type Triangles } from './build-tree.ts';
import { kernelModule, type Block, type Kernel } from './kernel.ts';
import { refitTree } from './refit.ts';
import workerSource from './tree-worker.ts?bundle';

/** Up to this many triangles in all build in less time than a worker takes to start. */
const FEW_TRIANGLES = 4096;

/** In milliseconds: many times what a slow machine needs. Outside a secure context, no death is told. */
const PATIENCE = 3000;
const PATIENCE_PER_TRIANGLE = 0.02;

const trianglesOf = ({ bounds, primitives }: Mesh): Triangles => ({
  bounds,
  parts: primitives.map(({ mode, positions, indices }) => ({
    positions,
    indices: mode === 'triangles' ? indices : new Uint32Array(),
  })),
});

type TreeWorker = WorkerClient<[WebAssembly.Module, Triangles], Int32Array>;

interface MeshTree {
  /** Holds the tree's address, so that all instances gain the tree at once. */
  readonly pointer: Block;
  tree: Block | null;
}

/** One tree for each mesh in use, built when first needed. */
export class MeshTrees {
  private readonly missing = new Map<Mesh, MeshTree>();
  /** Posed meshes with no tree yet. Most are replaced before a ray comes near, so none is made ahead. */
  private readonly unfitted = new Map<Mesh, MeshTree>();
  private readonly pool = new SharedPool<Mesh, MeshTree>(
    (mesh) => {
      const entry = { pointer: this.kernel.allocate(4), tree: null };
      this.kernel.words[entry.pointer.address / 4] = 0;
      this.queueOf(mesh).set(mesh, entry);
      return entry;
    },
    ({ pointer, tree }, mesh) => {
      this.queueOf(mesh).delete(mesh);
      this.kernel.free(pointer);
      if (tree) this.kernel.free(tree);
    },
  );
  private building: Promise<void> | null = null;
  private worker: TreeWorker | null = null;

  constructor(private readonly kernel: Kernel) {}

  get complete(): boolean {
    return !this.missing.size;
  }

  /** Returns the address of the word that points to the mesh's tree. */
  acquire(mesh: Mesh): number {
    return this.pool.acquire(mesh).pointer.address;
  }

  release(mesh: Mesh): void {
    this.pool.release(mesh);
  }

  /** Gives a mesh its tree if it still needs one, building it on this thread unless it is given. */
  install(mesh: Mesh, built?: Int32Array | null): void {
    const entry = this.queueOf(mesh).get(mesh);
    if (!entry) return;
    const words = built ?? (mesh.rest ? refitTree(mesh.rest, mesh) : buildMeshTree(kernelModule(), trianglesOf(mesh)));
    entry.tree = this.kernel.allocate(words.byteLength);
    this.kernel.words.set(words, entry.tree.address / 4);
    this.kernel.words[entry.pointer.address / 4] = entry.tree.address;
    this.queueOf(mesh).delete(mesh);
  }

  async buildMissing(): Promise<void> {
    while (!this.complete) await (this.building ??= this.buildInWorker().finally(() => (this.building = null)));
  }

  dispose(): void {
    this.missing.clear();
    this.worker?.dispose();
  }

  private queueOf(mesh: Mesh): Map<Mesh, MeshTree> {
    return mesh.rest ? this.unfitted : this.missing;
  }

  private async buildInWorker(): Promise<void> {
    let count = 0;
    for (const mesh of this.missing.keys()) count += countTriangles(trianglesOf(mesh));
    if (count <= FEW_TRIANGLES) return this.missing.forEach((_, mesh) => this.install(mesh));

    const worker: TreeWorker = (this.worker = new WorkerClient(workerSource, { role: 'BVH builder' }));
    const timeout = PATIENCE + count * PATIENCE_PER_TRIANGLE;
    try {
      for (const mesh of this.missing.keys()) {
        const building = worker.run((thread) => thread.call([kernelModule(), trianglesOf(mesh)], [], timeout));
        // A page's policy may forbid workers, and one may die. This thread then does the work.
        this.install(mesh, await building.catch(() => null));
      }
    } finally {
      worker.dispose();
    }
  }
}
