import { buildMeshTree, type Triangles } from './build-tree.ts';

onmessage = ({ data }: MessageEvent<[WebAssembly.Module, Triangles]>) => {
  const tree = buildMeshTree(...data).slice();
  postMessage(tree, { transfer: [tree.buffer] });
};
