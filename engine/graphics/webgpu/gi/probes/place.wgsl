// Moves a probe out of a wall or up to one, or finds that it is dead.
#import "./lattice.wgsl"
#import "./measure.wgsl"

const MOST_BACK_FACES = 0.25;
// In spacings: a probe nearer to a surface than the first is moved to the second, or its depths would be all slope.
const LEAST_CLEARANCE = 0.04;
const CLEARANCE = 0.1;
const MOST_MOVES = 2u;
// A probe that stands off a surface sees more of the room than that does, and each bounce would come out too bright.
// So one whose nearest surface is between these distances goes toward it.
const APPROACHED = vec2f(0.2, 1.1);

// The back of a two-sided surface may be a room's wall. It is the inside of a solid only if it shuts the probe in, in the dark.
fn isBuried(sum: Measure) -> bool {
  return sum.backs > MOST_BACK_FACES || (sum.backs + sum.reverses > 0.8 && sum.open < 0.1);
}

// Returns whether it stays where it is, alive, so that its rays are of use.
fn keepsPlace(slot: u32, kind: u32, sum: Measure) -> bool {
  let probe = &probes[slot];
  let cell = (*probe).cell;
  let approaches = kind == UNIFORM && (*probe).nextWord != 0u;
  let word = select(grid[cell], (*probe).nextWord, approaches);
  let buried = isBuried(sum);
  let reshaped = approaches || (*probe).surveyedAt < gi.geometryChangedAt;
  if (kind == GUIDED) {
    (*probe).needsSurvey = u32(reshaped && (buried || sum.strays > 0.03));
    return !(reshaped && buried);
  }
  (*probe).surveyedAt = gi.frame;
  (*probe).needsSurvey = 0u;
  (*probe).nextWord = 0u;
  // Its depths were those of another place.
  (*probe).surveys *= u32(!approaches);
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
  let nearest = &rays[select(sum.frontRay, sum.backRay, buried)];
  let distance = select(BOUNCE_MISS, (*nearest).distance, select(sum.frontRank, sum.backRank, buried) < BOUNCE_MISS);
  let way = unpack4x8snorm((*nearest).firstNormal).xyz * (select(CLEARANCE, -CLEARANCE, buried) - distance);
  let steps = round((shiftOf(word) + way) / SHIFT_STEP);
  if ((buried || distance < LEAST_CLEARANCE) && moves < MOST_MOVES && all(abs(steps) <= vec3f(MOST_SHIFT_STEPS))) {
    (*probe).state = NEW;
    (*probe).moves = moves + 1u;
    grid[cell] = slot | HELD | shiftBits(steps);
    return false;
  }
  (*probe).state = select(LIVE, DEAD, buried);
  grid[cell] = (word & ~SHINES) | select(SHINES, BURIED, buried);
  // It goes in its next turn, so that these rays light the room meanwhile.
  // One that has had to move away stays, or it could go to and fro for ever.
  if (kind == FIRST && moves == 0u && !buried && distance > APPROACHED.x && distance < APPROACHED.y) {
    (*probe).nextWord = slot | HELD | shiftBits(clamp(steps, vec3f(-MOST_SHIFT_STEPS), vec3f(MOST_SHIFT_STEPS)));
    (*probe).needsSurvey = 1u;
  }
  return !buried;
}
