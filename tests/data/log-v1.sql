PRAGMA application_id = 1280656463;
PRAGMA user_version = 1;
PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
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
INSERT INTO runs VALUES(1,'tournament','othello','othello',2,2,1,4,NULL,8,2,'{"challengers":0,"margin":0.2,"shuffle_book":false,"adjudication":{"win":null,"draw":null,"moves":4,"draw_after":60},"anchor":{"agent":1,"elo":0.0},"sweep":{"option":"","agents":0},"sprt":null}','ludolab tournament othello --agent alphabeta:depth=2 random --games 2 --max-plies 8 --opening-plies 4 --seed 1 --db v1.db','.','0.1.0+292f2c8c944a-dirty','5b2e840576435692','unknown processor','2026-12-25T08:35:14Z','');
CREATE TABLE books (
  hash TEXT PRIMARY KEY,
  file TEXT NOT NULL
);
CREATE TABLE weights (
  hash TEXT PRIMARY KEY,
  file TEXT NOT NULL
);
INSERT INTO weights VALUES('9c02cfa7ce12d371',replace('format = "ludolab-weights"\nversion = 1\ngame = "othello"\norigin = "the starting values"\n\n[weights]\nmobility = 0.1                    # legal moves\nlate_mobility = 0                 # the same, times the share of the game played\nfrontier = -0.03                  # discs next to an empty cell\npotential_mobility = 0.02         # empty cells next to an enemy disc\ncorners = 1                       # corners held\ncorner_moves = 0.2                # corners that could be taken\nx_cells = -0.4                    # discs diagonally next to an empty corner\nc_cells = -0.1                    # edge discs next to an empty corner\nedges = 0.02                      # discs on the edge\nstable_edges = 0.05               # edge discs in an unbroken run from a corner\ndiscs = 0                         # discs\nlate_discs = 0.02                 # the same, times the square of the share played\nturn = 0                          # 1 for the side to move\nlast_move = 0                     # the share played, for the side that moves last if nobody passes\n','\n',char(10)));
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
INSERT INTO agents VALUES(1,0,'alphabeta:depth=2','alphabeta:depth=2,hash=16,model=paranoid,width=all,rivalry=1,quiescence=true,restless=0,weights=default','9c02cfa7ce12d371',NULL,NULL);
INSERT INTO agents VALUES(1,1,'random','random',NULL,NULL,NULL);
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
  PRIMARY KEY (run, game_index)
);
INSERT INTO games VALUES(1,0,0,0,799668788078010,'[0,1]','[]',NULL,'ply cap',NULL,NULL,'--------------------X------OXO----OOXX----XOX-------O----------- X',4,'["f5","d6","c6","f4","e6","c5","e3","e7"]','[0,1,0,1,0,1,0,1]','[null,null,null,null,0.459989,null,0.435365,null]','[0,0,0,0,2,0,2,0]','[0,0,0,0,35,0,51,0]','[0,0,0,0,25,1,18,0]');
INSERT INTO games VALUES(1,1,0,0,3281141598938498,'[1,0]','[]',NULL,'ply cap',NULL,NULL,'----------------------X----OOX----OOOX----XXO------X------------ X',4,'["f5","d6","c6","f4","d7","c5","g3","e6"]','[0,1,0,1,0,1,0,1]','[null,null,null,null,null,0.532114,null,0.624064]','[0,0,0,0,0,2,0,2]','[0,0,0,0,0,40,0,36]','[0,0,0,0,2,37,0,11]');
CREATE VIEW plies AS
SELECT run, game_index, ply.key AS ply, ply.value AS move, ply.key < opening_plies AS opening,
  json_extract(movers, ply.fullkey) AS mover,
  json_extract(scores, ply.fullkey) AS score,
  json_extract(depths, ply.fullkey) AS depth,
  json_extract(nodes, ply.fullkey) AS nodes,
  json_extract(microseconds, ply.fullkey) AS microseconds
FROM games, json_each(moves) AS ply;
COMMIT;
