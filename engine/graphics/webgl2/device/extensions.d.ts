// The extensions that TypeScript's own declarations lack.

interface WebGLRenderingContextBase {
  getExtension(name: 'EXT_clip_control'): {
    readonly LOWER_LEFT_EXT: GLenum;
    readonly ZERO_TO_ONE_EXT: GLenum;
    clipControlEXT(origin: GLenum, depth: GLenum): void;
  } | null;
  getExtension(name: 'WEBGL_provoking_vertex'): {
    readonly FIRST_VERTEX_CONVENTION_WEBGL: GLenum;
    provokingVertexWEBGL(mode: GLenum): void;
  } | null;
}
