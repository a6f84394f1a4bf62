// The constants of dunlin.h, each at the index of its value.

export const STATUS = ["moving", "arrived", "unreachable", "planning", "stuck", "crossing"] as const;
export const AWARENESS = ["idle", "alert", "searching"] as const;
export const BLOCKS = ["all", "movement", "sight", "nothing"] as const;
export const CROSSING = ["straight", "teleport", "manual"] as const;
export const EDGES = ["open", "wrap", "walls"] as const;
export const EVENT = [
  "waypoint",
  "arrived",
  "departed",
  "unreachable",
  "stuck",
  "link",
  "hit",
  "noticed",
  "lost",
  "gave_up",
  "heard",
  "caught",
  "fault",
] as const;
export const FIGURE = ["line", "arrow", "ball", "box", "triangle"] as const;
export const FORMATION = ["box", "line", "column", "wedge", "circle"] as const;
export const MOVES = ["eight", "eight_cutting_corners", "four"] as const;
export const PLACING = ["at", "within", "anywhere"] as const;
export const ROLE = [
  "other",
  "force",
  "feeler",
  "blocked_feeler",
  "path",
  "aim",
  "region",
  "view",
  "last_known",
  "mesh",
  "solid",
  "glass",
  "smoke",
  "ground",
  "area",
  "link",
] as const;
export const SHAPE = ["ball", "box", "polygon", "wall", "plane"] as const;
export const SPACE = ["2d", "3d", "tiles"] as const;
export const ERROR = ["ok", "invalid", "stale", "unsupported", "bad_scene", "bad_save", "failed"] as const;
export const TARGET = ["none", "point", "agent", "nearest", "noticed", "feared", "station", "other"] as const;
