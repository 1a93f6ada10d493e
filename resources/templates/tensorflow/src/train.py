"""Fits a line, with the weights on a parameter server and the workers updating them at their own pace."""
import argparse
import json
import os

import tensorflow

tf = tensorflow.compat.v1  # Its sessions need no coordinator, a role that Azure ML does not start.
tf.disable_eager_execution()
parser = argparse.ArgumentParser()
parser.add_argument("--steps", type=int)
steps = parser.parse_args().steps

config = json.loads(os.environ["TF_CONFIG"])
role, index = config["task"]["type"], config["task"]["index"]
cluster = tf.train.ClusterSpec(config["cluster"])
server = tf.distribute.Server(cluster, job_name=role, task_index=index)
if role == "ps":
    server.join()

worker = f"/job:worker/task:{index}"
with tf.device(tf.train.replica_device_setter(cluster=cluster, worker_device=worker)):
    slope, offset = tf.Variable(0.0), tf.Variable(0.0)
    x = tf.random.normal([64])
    loss = tf.reduce_mean(tf.square(slope * x + offset - (3 * x + 1)))
    update = tf.train.GradientDescentOptimizer(0.02).minimize(loss)

# The filter lets a worker go on when another has ended.
options = tf.ConfigProto(device_filters=["/job:ps", worker])
with tf.train.MonitoredTrainingSession(server.target, is_chief=index == 0, config=options) as session:
    for step in range(steps):
        _, value = session.run([update, loss])
        if step % 20 == 0:
            print(f"worker {index}, step {step}: loss {value:.5f}")
