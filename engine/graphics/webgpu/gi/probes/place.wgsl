// Moves a probe out of a wall, or finds that it is dead.
#import "./lattice.wgsl"
#import "./measure.wgsl"

const MOST_BACK_FACES = 0.25;
// In spacings: a probe nearer to a surface than the first is moved to the second, or its depths would be all slope.
const LEAST_CLEARANCE = 0.04;
const CLEARANCE = 0.1;
const MOST_MOVES = 2u;

// The back of a two-sided surface may be a room's wall. It is the inside of a solid only if it shuts the probe in, in the dark.
fn isBuried(sum: Measure) -> bool {
  return sum.backs > MOST_BACK_FACES || (sum.backs + sum.reverses > 0.8 && sum.open < 0.1);
}

// Returns whether it stays where it is, alive, so that its rays are of use.
fn keepsPlace(slot: u32, kind: u32, sum: Measure) -> bool {
  let probe = &probes[slot];
  let cell = (*probe).cell;
  let word = grid[cell];
  let buried = isBuried(sum);
  let reshaped = (*probe).surveyedAt < gi.geometryChangedAt;
  if (kind == GUIDED) {
    (*probe).needsSurvey = u32(reshaped && (buried || sum.strays > 0.03));
    return !(reshaped && buried);
  }
  (*probe).surveyedAt = gi.frame;
  (*probe).needsSurvey = 0u;
  if (kind != FIRST && !reshaped) {
    return kind == UNIFORM;
  }
  if (kind == CHECK) {
    if (!buried) {
      (*probe).state = NEW;
      (*probe).moves = 0u;
      grid[cell] = word & ~BURIED;
    }
    return false;
  }

  let moves = select(0u, (*probe).moves, kind == FIRST);
  let normal = unpack4x8snorm(rays[select(sum.frontRay, sum.backRay, buried)].firstNormal).xyz;
  let way = normal * select(CLEARANCE - sum.frontDistance, -CLEARANCE - sum.backDistance, buried);
  let steps = round((shiftOf(word) + way) / SHIFT_STEP);
  if ((buried || sum.frontDistance < LEAST_CLEARANCE) && moves < MOST_MOVES && all(abs(steps) <= vec3f(MOST_SHIFT_STEPS))) {
    (*probe).state = NEW;
    (*probe).moves = moves + 1u;
    grid[cell] = slot | HELD | shiftBits(steps);
    return false;
  }
  (*probe).state = select(LIVE, DEAD, buried);
  grid[cell] = (word & ~SHINES) | select(SHINES, BURIED, buried);
  return !buried;
}
