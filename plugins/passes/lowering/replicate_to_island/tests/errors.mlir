// RUN: holm-opt --tf-replicate-to-island --split-input-file --verify-diagnostics %s

func.func @no_devices() {
  tf_executor.graph {
    %done = tf_executor.island {
      tf_device.replicate {n = 2 : i32} {
        // expected-error @below {{needs the 'devices' of its replicate to list TPU_REPLICATED_CORE_1}}
        %ordinal = "tf._TPUDeviceOrdinalPlaceholder"() {logical_core = 1} : () -> tensor<i64>
        tf_device.return
      }
      tf_executor.yield
    }
    tf_executor.fetch
  }
  return
}

// -----

func.func @no_number() {
  tf_executor.graph {
    %done = tf_executor.island {
      tf_device.replicate {n = 2 : i32, devices = {TPU_REPLICATED_CORE_1 = ["/device:TPU:0", "/job:w"]}} {
        // expected-error @below {{TPU_REPLICATED_CORE_1 of replica 1 is '/job:w'}}
        %ordinal = "tf._TPUDeviceOrdinalPlaceholder"() {logical_core = 1} : () -> tensor<i64>
        tf_device.return
      }
      tf_executor.yield
    }
    tf_executor.fetch
  }
  return
}

// -----

func.func @a_billion() {
  tf_executor.graph {
    %done = tf_executor.island {
      // expected-error @below {{has 1000000000 replicas, but at most 1048576 can be expanded}}
      tf_device.replicate {n = 1000000000 : i32} {
        tf_device.return
      }
      tf_executor.yield
    }
    tf_executor.fetch
  }
  return
}

// -----

func.func @nested_counts_multiply() {
  tf_executor.graph {
    %done = tf_executor.island {
      // expected-error @below {{is too large to expand}}
      tf_device.replicate {n = 50000 : i32} {
        tf_executor.graph {
          %inner = tf_executor.island {
            tf_device.replicate {n = 50000 : i32} {
              tf_device.return
            }
            tf_executor.yield
          }
          tf_executor.fetch
        }
        tf_device.return
      }
      tf_executor.yield
    }
    tf_executor.fetch
  }
  return
}

// -----

func.func @shared_island() {
  tf_executor.graph {
    %done = tf_executor.island {
      "tf.Neighbour"() : () -> ()
      // expected-warning @below {{this replicate is not expanded}}
      tf_device.replicate {n = 2 : i32} {
        tf_device.return
      }
      tf_executor.yield
    }
    tf_executor.fetch
  }
  return
}
