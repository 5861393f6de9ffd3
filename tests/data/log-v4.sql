PRAGMA application_id = 1280656463;
PRAGMA user_version = 4;
BEGIN TRANSACTION;
CREATE TABLE agents (
  run INTEGER NOT NULL REFERENCES runs,
  agent INTEGER NOT NULL,
  name TEXT NOT NULL,
  spec TEXT NOT NULL,
  weights_hash TEXT REFERENCES weights,
  engine_name TEXT,
  engine_files TEXT,
  PRIMARY KEY (run, agent)
);
INSERT INTO "agents" VALUES(1,0,'alphabeta:depth=2,weights=untuned','alphabeta:depth=2,hash=16,threads=1,model=paranoid,width=all,rivalry=1,samples=1,quiescence=true,restless=0,pace=true,eval_cache=false,history=false,continuation=false,aspiration=0,lmr=0,lmr_base=0,lmr_cut=0,lmr_history=0,lmr_root=0,null_move=0,futility=0,futility_depth=4,late_moves=0,exchange=0,singular=0,probcut=0,mpc=0,mpc_growth=0,mpc_static=1,solve=0,solve_early=0,leaf_width=all,retreats=true,checks=false,deeper=false,weights=untuned','9c02cfa7ce12d371',NULL,NULL);
INSERT INTO "agents" VALUES(1,1,'random','random',NULL,NULL,NULL);
CREATE TABLE annotations (
  run INTEGER NOT NULL REFERENCES runs,
  game_index INTEGER NOT NULL,
  judge_hash TEXT NOT NULL,
  judge TEXT NOT NULL,
  threshold REAL NOT NULL,
  worst_loss REAL NOT NULL,
  scores TEXT NOT NULL,
  losses TEXT NOT NULL,
  best TEXT NOT NULL,
  PRIMARY KEY (run, game_index, judge_hash)
);
INSERT INTO "annotations" VALUES(1,1,'05c59b790fb3d80c','auto:nodes=2000',0.15,0.0,'[null,null,null,null,null,null,null,null,0.018054,0.990766,0.011407,0.998587,0.008175,0.991774,0.01171,0.997681,0.001299,0.999575,0.00065,0.999797,0.000243,0.999789,0.000251,0.999705]','[null,null,null,null,null,null,null,null,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0]','[null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null]');
INSERT INTO "annotations" VALUES(1,0,'05c59b790fb3d80c','auto:nodes=2000',0.15,0.973591,'[null,null,null,null,null,null,null,null,0.018054,0.970344,0.013073,0.978675,0.994915,0.009097,0.998658,0.007074,0.999005,0.002846,0.999033,0.005731,0.998437,0.005351,0.998421,0.001526]','[null,null,null,null,null,null,null,null,0,0,0,0.973591,0,0,0,0,0,0,0,0,0,0,0,0]','[null,null,null,null,null,null,null,null,null,null,null,"c7",null,null,null,null,null,null,null,null,null,null,null,null]');
CREATE TABLE books (
  hash TEXT PRIMARY KEY,
  file TEXT NOT NULL
);
CREATE TABLE games (
  run INTEGER NOT NULL REFERENCES runs,
  game_index INTEGER NOT NULL,
  round INTEGER NOT NULL,
  rotation INTEGER NOT NULL,
  seed INTEGER NOT NULL,
  agents TEXT NOT NULL,
  winners TEXT NOT NULL,
  forfeit INTEGER,
  reason TEXT NOT NULL,
  fault TEXT,
  start_position TEXT,
  final_position TEXT NOT NULL,
  opening_plies INTEGER NOT NULL,
  moves TEXT NOT NULL,
  movers TEXT NOT NULL,
  scores TEXT NOT NULL,
  depths TEXT NOT NULL,
  nodes TEXT NOT NULL,
  microseconds TEXT NOT NULL,
  visits TEXT,
  tags TEXT,
  pvs TEXT,
  own_scores TEXT,
  PRIMARY KEY (run, game_index)
);
INSERT INTO "games" VALUES(1,0,0,0,799668788078010,'[0,1]','[]',NULL,'ply cap',NULL,NULL,'-------------O----O-OOO---XOXOX---XXOOXX-OXOOOOO-X-O----XXX----- X',8,'["f5","d6","c6","f4","f3","b6","b7","g5","h5","g3","e6","b8","a8","f2","c8","d7","c5","h6","g4","e3","g6","f6","c4","c3"]','[0,1,0,1,0,1,0,1,0,1,0,1,0,1,0,1,0,1,0,1,0,1,0,1]','[null,null,null,null,null,null,null,null,0.350036,null,0.392126,null,0.7742,null,0.844597,null,0.888587,null,0.894415,null,0.885478,null,0.901534,null]','[0,0,0,0,0,0,0,0,2,0,2,0,2,0,2,0,2,0,2,0,2,0,2,0]','[0,0,0,0,0,0,0,0,60,0,46,0,32,0,36,0,42,0,56,0,90,0,79,0]','[0,0,0,0,0,0,0,0,480,0,67,0,5,0,5,0,7,0,9,0,12,0,10,0]',NULL,NULL,'[null,null,null,null,null,null,null,null,"h5 g4",null,"e6 d7",null,"a8 c7",null,"c8 c7",null,"c5 f6",null,"g4 b5",null,"g6 b4",null,"c4 d3",null]',NULL);
INSERT INTO "games" VALUES(1,1,0,0,3281141598938498,'[1,0]','[]',NULL,'ply cap',NULL,NULL,'-------------------XXX-O---XXXOX-XOOOOXX-XOX-XXX-X-X---XOOO----- X',8,'["f5","d6","c6","f4","f3","b6","b7","g5","d7","e3","b5","a8","f6","g6","d3","g4","b8","c8","h4","c5","h7","h5","h6","h3"]','[0,1,0,1,0,1,0,1,0,1,0,1,0,1,0,1,0,1,0,1,0,1,0,1]','[null,null,null,null,null,null,null,null,null,0.674362,null,0.765117,null,0.8583,null,0.89302,null,0.907204,null,0.939519,null,0.962228,null,0.961276]','[0,0,0,0,0,0,0,0,0,2,0,2,0,2,0,2,0,2,0,2,0,2,0,2]','[0,0,0,0,0,0,0,0,0,66,0,25,0,60,0,94,0,62,0,66,0,58,0,64]','[0,0,0,0,0,0,0,0,0,7,0,4,0,8,0,12,0,9,0,8,0,8,0,9]',NULL,NULL,'[null,null,null,null,null,null,null,null,null,"e3 g3",null,"a8 g3",null,"g6 h4",null,"g4 e6",null,"c8 e6",null,"c5 e6",null,"h5 e6",null,"h3 e6"]',NULL);
CREATE TABLE runs (
  run INTEGER PRIMARY KEY,
  kind TEXT NOT NULL,
  game TEXT NOT NULL,
  game_spec TEXT NOT NULL,
  seats INTEGER NOT NULL,
  planned INTEGER NOT NULL,
  seed INTEGER NOT NULL,
  opening_plies INTEGER NOT NULL,
  book_hash TEXT REFERENCES books,
  max_plies INTEGER NOT NULL,
  threads INTEGER NOT NULL,
  settings TEXT NOT NULL,
  command TEXT NOT NULL,
  folder TEXT NOT NULL,
  version TEXT NOT NULL,
  program_hash TEXT NOT NULL,
  processor TEXT NOT NULL,
  started TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ')),
  notes TEXT NOT NULL DEFAULT ''
);
INSERT INTO "runs" VALUES(1,'tournament','othello','othello',2,2,1,8,NULL,24,2,'{"challengers":0,"margin":0.2,"shuffle_book":false,"adjudication":{"win":null,"draw":null,"moves":4,"draw_after":60},"anchor":{"agent":1,"elo":0.0},"sweep":{"option":"","agents":0},"explore":0.0,"job":null,"sprt":null}','ludolab tournament othello','.','0.1.0','903fcd62b4b14d74','AMD EPYC (avx512 kernels)','2027-01-04T11:28:59Z','');
CREATE TABLE weights (
  hash TEXT PRIMARY KEY,
  file TEXT NOT NULL
);
INSERT INTO "weights" VALUES('9c02cfa7ce12d371','format = "ludolab-weights"
version = 1
game = "othello"
origin = "the starting values"

[weights]
mobility = 0.1                    # legal moves
late_mobility = 0                 # legal moves, times the share of the game played
frontier = -0.03                  # discs next to an empty cell
potential_mobility = 0.02         # empty cells next to an enemy disc
corners = 1                       # corners held
corner_moves = 0.2                # corners that could be taken
x_cells = -0.4                    # discs diagonally next to an empty corner
c_cells = -0.1                    # edge discs next to an empty corner
edges = 0.02                      # discs on the edge
stable_edges = 0.05               # edge discs in an unbroken run from a corner
discs = 0                         # discs
late_discs = 0.02                 # discs, times the square of the share of the game played
turn = 0                          # 1 for the side to move
last_move = 0                     # parity: the share played, for the side that moves last if nobody passes
');
CREATE VIEW plies AS
SELECT run, game_index, ply.key AS ply, ply.value AS move, ply.key < opening_plies AS opening,
  json_extract(movers, ply.fullkey) AS mover,
  json_extract(scores, ply.fullkey) AS score,
  json_extract(depths, ply.fullkey) AS depth,
  json_extract(nodes, ply.fullkey) AS nodes,
  json_extract(microseconds, ply.fullkey) AS microseconds,
  json_extract(pvs, ply.fullkey) AS pv,
  json_extract(own_scores, ply.fullkey) AS own_score
FROM games, json_each(moves) AS ply;
COMMIT;
