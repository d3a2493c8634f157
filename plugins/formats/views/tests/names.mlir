// Names from a model are shown as they are, and are never markup.
// RUN: holm-opt %s --allow-unregistered-dialect -o %t.svg
// RUN: holm-opt %s --allow-unregistered-dialect -o %t.dot && dot -Tsvg %t.dot | cmp - %t.svg
// RUN: python3 -X utf8 -c 'import sys, xml.etree.ElementTree as xml; \
// RUN:   [print(text.text) for text in xml.parse(sys.stdin).iterfind(".//{*}text")]' < %t.svg \
// RUN:   | FileCheck %s --match-full-lines

// CHECK-DAG: func.func @function</script><b>"\
func.func @"function</script><b>\22\\"() {
  // CHECK-DAG: </script><b>"\
  "</script><b>\22\\"() : () -> ()
  // CHECK-DAG: key</script><b>"\ = value</script><b>"\
  // CHECK-DAG: device</script><b>"\
  "x.op"() {"key</script><b>\22\\" = "value</script><b>\22\\", device = "device</script><b>\22\\"} : () -> ()
  // CHECK-DAG: x.\N\G\E\T\H\L\l\n\r\\N
  "x.\\N\\G\\E\\T\\H\\L\\l\\n\\r\\\\N"() : () -> ()
  // CHECK-DAG: x.&amp;&#65;&alpha;]]>--><!--
  "x.&amp;&#65;&alpha;]]>--><!--"() : () -> ()
  // CHECK-DAG: a\0Ab\00c\1B = [é€😀, \FF\C0\80\EF\BF\BF\E2]
  "x.op"() {"a\0Ab\00c\1B" = ["é€😀", "\FF\C0\80\EF\BF\BF\E2"]} : () -> ()
  // CHECK-DAG: \N\0A\FF
  "x.op"() {device = "\\N\0A\FF"} : () -> ()
  // CHECK-DAG: long = 0123456789012345678901234567890é…
  "x.op"() {long = "0123456789012345678901234567890ééé", " ", device = " "} : () -> ()
  return
}
