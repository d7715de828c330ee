// One batch, in one tile.
struct TintDraw {
  matrix: mat4x4f,
  // A lamp's position with a w of 1, or the way to a sun with a w of 0.
  light: vec4f,
  // Of Beer's law, for each unit of the material's thickness.
  absorption: vec3f,
  // 1 draws only the faces by which light enters, -1 only those by which it leaves, and 0 both.
  side: f32,
  meshScale: vec3f,
  tintTop: f32,
}
