PRAGMA application_id = 1280656463;
PRAGMA user_version = 3;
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
INSERT INTO "agents" VALUES(1,0,'mcts:playouts=10','mcts:playouts=10,c=0.7,rollout=full,widen=0,puct=0,solver=true,reuse=true,batch=1,hash=64,threads=1',NULL,NULL,NULL);
INSERT INTO "agents" VALUES(1,1,'mcts:playouts=100','mcts:playouts=100,c=0.7,rollout=full,widen=0,puct=0,solver=true,reuse=true,batch=1,hash=64,threads=1',NULL,NULL,NULL);
INSERT INTO "agents" VALUES(1,2,'random','random',NULL,NULL,NULL);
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
  PRIMARY KEY (run, game_index)
);
INSERT INTO "games" VALUES(1,0,0,0,799668788078010,'[0,1]','[0]',NULL,'connection',NULL,NULL,'XOOO/XXXO/XXXO/1XOO 1',6,'["a3","d2","c3","d1","c2","d4","b3","c1","a2","b4","b2","d3","b1","c4","a4"]','[0,1,0,1,0,1,0,1,0,1,0,1,0,1,0]','[null,null,null,null,null,null,0.999999,0.565217,0.999999,0.481481,0.999999,0,0.999999,0,1]','[0,0,0,0,0,0,1,3,2,4,2,4,2,0,1]','[0,0,0,0,0,0,92,809,76,637,54,390,43,0,2]','[0,0,0,0,0,0,58,101,6,40,3,15390,8,2,1]',NULL,NULL);
INSERT INTO "games" VALUES(1,1,0,0,3281141598938498,'[1,0]','[0]',NULL,'connection',NULL,NULL,'1X1O/XOX1/2XO/2XO 1',6,'["a3","d2","c3","d1","c2","d4","c1","b3","b4"]','[0,1,0,1,0,1,0,1,0]','[null,null,null,null,null,null,0.842105,0.5,1]','[0,0,0,0,0,0,3,2,1]','[0,0,0,0,0,0,875,66,10]','[0,0,0,0,0,0,51,7,2]',NULL,NULL);
INSERT INTO "games" VALUES(1,2,0,1,1106811989558632,'[0,2]','[0]',NULL,'connection',NULL,NULL,'1OXO/X1XO/1XXO/2XO 1',6,'["a3","d2","c3","d1","c2","d4","b2","d3","c4","b4","c1"]','[0,1,0,1,0,1,0,1,0,1,0]','[null,null,null,null,null,null,0.999999,null,0.999999,null,1]','[0,0,0,0,0,0,1,0,2,0,1]','[0,0,0,0,0,0,89,0,63,0,8]','[0,0,0,0,0,0,7,0,3,0,1]',NULL,NULL);
INSERT INTO "games" VALUES(1,3,0,1,4650531386863008,'[2,0]','[1]',NULL,'connection',NULL,NULL,'X2O/X1XX/OXXO/1OOO 0',6,'["a3","d2","c3","d1","c2","d4","b2","c1","a4","b1","d3","a2"]','[0,1,0,1,0,1,0,1,0,1,0,1]','[null,null,null,null,null,null,null,0.5,null,0.999999,null,1]','[0,0,0,0,0,0,0,2,0,2,0,1]','[0,0,0,0,0,0,0,79,0,65,0,11]','[0,0,0,0,0,0,0,4,0,3,0,1]',NULL,NULL);
INSERT INTO "games" VALUES(1,4,0,2,6235460230532786,'[1,2]','[0]',NULL,'connection',NULL,NULL,'X1OO/XXXO/2XO/2XO 1',6,'["a3","d2","c3","d1","c2","d4","b3","c4","a4","d3","c1"]','[0,1,0,1,0,1,0,1,0,1,0]','[null,null,null,null,null,null,0.722222,null,0.71875,null,1]','[0,0,0,0,0,0,3,0,3,0,1]','[0,0,0,0,0,0,877,0,724,0,2]','[0,0,0,0,0,0,50,0,4053,0,66]',NULL,NULL);
INSERT INTO "games" VALUES(1,5,0,2,6617234165661307,'[2,1]','[0]',NULL,'connection',NULL,NULL,'OX1O/XOXO/XOXO/XXXO 1',6,'["a3","d2","c3","d1","c2","d4","b1","d3","b4","a4","a2","b3","a1","b2","c1"]','[0,1,0,1,0,1,0,1,0,1,0,1,0,1,0]','[null,null,null,null,null,null,null,0.352941,null,0,null,0,null,0,null]','[0,0,0,0,0,0,0,3,0,2,0,2,0,2,0]','[0,0,0,0,0,0,0,738,0,99,0,38,0,18,0]','[0,0,0,0,0,0,0,43,0,11,0,5,0,2,0]',NULL,NULL);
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
INSERT INTO "runs" VALUES(1,'tournament','hex:size=4','hex:size=4,swap=false',2,6,1,6,NULL,10000,1,'{"challengers":0,"margin":0.2,"shuffle_book":false,"adjudication":{"win":null,"draw":null,"moves":4,"draw_after":60},"anchor":{"agent":2,"elo":0.0},"sweep":{"option":"playouts","agents":2},"explore":0.0,"job":null,"sprt":null}','ludolab tournament hex:size=4 --agent mcts random --sweep playouts=10,100 --games 6 --seed 1 --threads 1 --db old.db','/nowhere','0.1.0+2d09d14b9f07','83e2f0367e3fe2a5','AMD EPYC (avx512 kernels)','2027-01-04T11:26:16Z','');
CREATE TABLE weights (
  hash TEXT PRIMARY KEY,
  file TEXT NOT NULL
);
CREATE VIEW plies AS
SELECT run, game_index, ply.key AS ply, ply.value AS move, ply.key < opening_plies AS opening,
  json_extract(movers, ply.fullkey) AS mover,
  json_extract(scores, ply.fullkey) AS score,
  json_extract(depths, ply.fullkey) AS depth,
  json_extract(nodes, ply.fullkey) AS nodes,
  json_extract(microseconds, ply.fullkey) AS microseconds
FROM games, json_each(moves) AS ply;
COMMIT;
