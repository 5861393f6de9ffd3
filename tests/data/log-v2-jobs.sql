PRAGMA application_id = 0x4c55444f;
PRAGMA user_version = 2;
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
INSERT INTO "agents" VALUES(1,0,'incumbent','greedy:weights=log:7c24e518d0585175','7c24e518d0585175',NULL,NULL);
INSERT INTO "agents" VALUES(2,0,'plus','mcts:playouts=5,c=0.7,rollout=0,widen=0,puct=0,solver=true,reuse=true,batch=1,hash=64,threads=1,weights=log:7c24e518d0585175','7c24e518d0585175',NULL,NULL);
INSERT INTO "agents" VALUES(2,1,'minus','mcts:playouts=5,c=0.7,rollout=0,widen=0,puct=0,solver=true,reuse=true,batch=1,hash=64,threads=1,weights=log:7c24e518d0585175','7c24e518d0585175',NULL,NULL);
INSERT INTO "agents" VALUES(3,0,'random','random',NULL,NULL,NULL);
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
  PRIMARY KEY (run, game_index)
);
INSERT INTO "games" VALUES(3,0,0,0,799668788078010,'[0,0]','[0]',NULL,'all captured',NULL,NULL,'-------/-------/-----X4-/------- X throw',0,'["1","g1-g2","2","g2-e2","3","pass","6","e2-b3","3","b3-e3","6","pass","1","a4-a3","3","a3-d3","1","e3-f3","2","f3-g4","2","d3-f3","2","pass","1","b4-a4","3","a4-c3","3","pass","1","c3-d3","1","f3-g3","1","g3-g2","2","d3-f3","1","f1-g1","2","g1-f2","2","f3-g2","3","f2-c2","2","g2-e2","2","c2-a2","1","c4-b4","1","d4-c4","2","e2-c2","2","a2-b3","3","b4-b3","6","pass","2","pass","2","b3-d3","1","e1-f1","2","f1-g2","2","c4-a4","4","g2-c2","6","c2-d3","1","d3-e3","6","e3-d4","2","pass","3","a4-c3","3","pass","3","c3-f3","2","pass","1","e4-d4","2","f3-g2","1","d1-e1","2","e1-g1","3","d4-a4","1","g1-g2","3","g2-d2","3","a4-c3","1","c1-d1","2","d2-b2","2","c3-e3","3","d1-g1","2","e3-g3","1","b2-a2","3","g1-e2","3","g3-e2","2","a2-b3","2","e2-c2","2","b3-d3","1","f4-e4","3","c2-a1","2","d3-f3","2","e4-c4","4","f3-e2","3","e2-b2","1","c4-b4","2","b4-a3","1","b2-a2","3","a2-c3","3","a3-d3","2","c3-e3","4","d3-g2","2","a1-c1","2","e3-g3","3","c1-f1","1","g3-g4","1","b1-c1","1","c1-d1","2","d1-f1","2","g2-e2","2","f1-g2","3","e2-b2","2","g2-e2","3","b2-b1","4","g4-c4","3","e2-b2","2","b1-d1","2","b2-a3","1","d1-e1","4","e1-f2","4","f2-b2","2","b2-a3","1","c4/b4","2","c4-a4","2","a3-c3","3","b4-b3","1","c3-d3","2","d3-f3","2","b3-d3","6","f3-c2","6","c2-d3","2","d3-f3","1","a4-a3","6","a3-g3","3","g3-e2","2","f3-g2","3","e2-b2","2","g2-e2","3","b2-b3","2","e2-c2","2","b3-d3","3","c2-a3","2","d3-f3","2","a3-c3","3","f3-f2","3","c3-f3","2","f2-d2","2","f3-g2","1","d2-c2","2","c2-a2","1","g2-f2","2","f2-d2","6","a2-f3","3","f3-f2","1","d2-c2","3","c2-a3","1","f2-e2","1","e2-d2","1","d2-c2","2","c2-a2","2","a3-c3","4","a2-d3","1","d3-e3","2","e3-g3","2","c3-e3","3","g3-e2","2","e3-g3","3","e2-b2","2","g3-f2","6","b2-e3","4","e3-f2"]','[-1,0,-1,0,-1,1,-1,0,-1,0,-1,1,-1,1,-1,1,-1,0,-1,0,-1,1,-1,0,-1,1,-1,1,-1,0,-1,1,-1,1,-1,1,-1,1,-1,0,-1,0,-1,1,-1,0,-1,1,-1,0,-1,1,-1,1,-1,1,-1,0,-1,1,-1,0,-1,0,-1,1,-1,0,-1,0,-1,1,-1,0,-1,0,-1,0,-1,0,-1,0,-1,1,-1,0,-1,1,-1,0,-1,1,-1,1,-1,0,-1,0,-1,1,-1,0,-1,0,-1,1,-1,0,-1,0,-1,1,-1,0,-1,1,-1,0,-1,0,-1,1,-1,0,-1,1,-1,0,-1,1,-1,1,-1,0,-1,1,-1,0,-1,0,-1,1,-1,1,-1,0,-1,0,-1,1,-1,0,-1,1,-1,1,-1,0,-1,1,-1,0,-1,0,-1,0,-1,0,-1,1,-1,0,-1,1,-1,0,-1,1,-1,0,-1,0,-1,1,-1,0,-1,1,-1,1,-1,1,-1,1,-1,0,-1,0,-1,1,-1,0,-1,1,-1,1,-1,0,-1,1,-1,1,-1,1,-1,0,-1,0,-1,0,-1,1,-1,0,-1,1,-1,0,-1,1,-1,0,-1,1,-1,0,-1,1,-1,0,-1,1,-1,0,-1,1,-1,0,-1,0,-1,1,-1,1,-1,0,-1,0,-1,1,-1,1,-1,0,-1,0,-1,0,-1,0,-1,1,-1,0,-1,0,-1,0,-1,1,-1,0,-1,1,-1,0,-1,1,-1,0,-1,0]','[null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null]','[0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0]','[0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0]','[0,3,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,9,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,1,0,0,0,0,0,0,0,0]',NULL);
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
INSERT INTO "runs" VALUES(1,'selfplay','tab','tab:columns=9,rows=4,reenter=false,pool=false,invade=always',2,10,1,0,NULL,10000,1,'{"challengers":0,"margin":0.2,"shuffle_book":false,"adjudication":{"win":null,"draw":null,"moves":4,"draw_after":60},"anchor":{"agent":0,"elo":0.0},"sweep":{"option":"","agents":0},"explore":0.05,"job":{"key":"fae6d3807886cd45","step":0,"args":["train","tab","--agent","greedy","--games","10","--test-games","2","--rounds","1","--seed","1","--out","trained.toml","--threads=1","--restart"]},"sprt":null}','ludolab train tab --agent greedy --games 10 --test-games 2 --rounds 1 --seed 1 --out trained.toml --threads=1 --restart','/home/study','0.1.0+78e2ae00a3ed','a28694ac909846bb','AMD EPYC (avx2 kernels)','2026-12-31T09:43:52Z','');
INSERT INTO "runs" VALUES(2,'spsa','tab','tab:columns=9,rows=4,reenter=false,pool=false,invade=always',2,16,1,0,NULL,10000,2,'{"challengers":0,"margin":0.2,"shuffle_book":false,"adjudication":{"win":null,"draw":null,"moves":4,"draw_after":60},"anchor":{"agent":0,"elo":0.0},"sweep":{"option":"","agents":0},"explore":0.0,"job":{"key":"a6ccf7e012c08f1b","step":0,"args":["tune","tab","--method","spsa","--param","c=0.7,0.1,2,0.1","--agent","mcts:playouts=5,weights=untuned","--games","16","--seed","1","--json"]},"sprt":null}','ludolab tune tab --method spsa --param c=0.7,0.1,2,0.1 --agent mcts:playouts=5,weights=untuned --games 16 --seed 1 --json','/home/study','0.1.0+78e2ae00a3ed','a28694ac909846bb','AMD EPYC (avx2 kernels)','2026-12-31T09:43:53Z','');
INSERT INTO "runs" VALUES(3,'selfplay','tab:columns=7','tab:columns=7,rows=4,reenter=false,pool=false,invade=always',2,4,1,0,NULL,10000,2,'{"challengers":0,"margin":0.2,"shuffle_book":false,"adjudication":{"win":null,"draw":null,"moves":4,"draw_after":60},"anchor":{"agent":1,"elo":0.0},"sweep":{"option":"","agents":0},"explore":0.0,"job":{"key":"bf277bf351b39eac","step":0,"args":["study","--vary","columns=7,8","--games","4","tab","--agent","random","--rival-games=0","--seed","1"]},"sprt":null}','ludolab study --vary columns=7,8 --games 4 tab --agent random --rival-games=0 --seed 1','/home/study','0.1.0+78e2ae00a3ed','a28694ac909846bb','AMD EPYC (avx2 kernels)','2026-12-31T09:43:53Z','');
CREATE TABLE weights (
  hash TEXT PRIMARY KEY,
  file TEXT NOT NULL
);
INSERT INTO "weights" VALUES('7c24e518d0585175','format = "ludolab-weights"
version = 1
game = "tab"
origin = "the starting values"

[weights]
pieces = 0.2                      # pieces on the board
log_pieces = 1.5                  # their logarithm: the last pieces count most
unconverted = -0.02               # pieces that have yet to move
at_home = 0.05                    # converted pieces in the home row
stacked = -0.3                    # pieces on top of others, which a reduction would remove
far_row = -0.05                   # stacks in the row before the enemy base
in_base = 0                       # stacks in the enemy base
has_invaded = -0.05               # stacks that may not invade again
turn = 0.03                       # 1 for the side whose turn it is
attack = 2                        # on its turn, the share of enemy pieces that the next throw should capture
threat = 1                        # the same when it is not its turn
');
CREATE VIEW plies AS
SELECT run, game_index, ply.key AS ply, ply.value AS move, ply.key < opening_plies AS opening,
  json_extract(movers, ply.fullkey) AS mover,
  json_extract(scores, ply.fullkey) AS score,
  json_extract(depths, ply.fullkey) AS depth,
  json_extract(nodes, ply.fullkey) AS nodes,
  json_extract(microseconds, ply.fullkey) AS microseconds
FROM games, json_each(moves) AS ply;
COMMIT;
